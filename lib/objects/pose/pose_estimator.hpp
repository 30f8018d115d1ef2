#pragma once

#include <memory>

#include "objects/pose/tracker_frame.hpp"

namespace tangible {

class MeshTracker;
class NetworkTracker;

/// The one owner of the objects' ids and lifetimes.
class PoseEstimator {
 public:
  struct Settings {
    bool refine = true;  ///< taken as true unless a classifier knows every object
    bool use_table = true;
    double pointer_reach = usual_pointer_reach;
  };

  struct Answer {
    Objects objects;
    ObjectFeedback feedback;
  };

  explicit PoseEstimator(std::shared_ptr<const ObjectModel> model);
  ~PoseEstimator();

  Answer update(const TrackerInput& input, const Settings& settings);

  [[nodiscard]] const ObjectModel* model() const { return model_.get(); }
  /// Forgets the objects and the table. Their ids are not given out again.
  void reset();

 private:
  std::shared_ptr<const ObjectModel> model_;
  std::unique_ptr<MeshTracker> by_mesh_;
  std::unique_ptr<NetworkTracker> by_network_;
  int next_id_ = 1;
};

}  // namespace tangible
