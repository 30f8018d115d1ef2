#pragma once

#include <vector>

#include "objects/pose/tracker_frame.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// Follows objects by the classifier's own estimates of their poses, as the paper does.
class NetworkTracker {
 public:
  /// The model must have a classifier.
  explicit NetworkTracker(std::shared_ptr<const ObjectModel> model)
      : recogniser_(std::move(model)) {}

  /// Without `all`, it leaves the objects that have meshes to MeshTracker.
  void update(const TrackerInput& input, bool all, TrackerOutput& output);

 private:
  struct Track {
    int id;
    int object;
    Pose pose;
    Box box;  ///< in the frame's pixels
    float score;
    double seen_at;
    double moved_at = -INFINITY;
  };

  [[nodiscard]] const KnownObject& object_of(const Track& track) const {
    return recogniser_.model()->objects[track.object];
  }
  void follow(Track& track, const TrackerInput& input);
  void consider(const ObjectCandidates::Candidate& candidate, const TrackerInput& input,
                TrackerOutput& output);
  [[nodiscard]] bool is_plausible(const Track& track, double time) const;

  Recogniser recogniser_;
  std::vector<Track> tracks_;
  double time_ = 0;
};

}  // namespace tangible
