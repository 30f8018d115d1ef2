#pragma once

#include <vector>

#include "objects/pose/track_life.hpp"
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
    TrackLife life;
    int object;
    Pose pose;
    Box box;  ///< in the frame's pixels
    float score;
  };

  [[nodiscard]] const KnownObject& object_of(const Track& track) const {
    return recogniser_.model()->objects[track.object];
  }
  TrackLife::Observation follow(Track& track, const TrackerInput& input);
  void consider(const ObjectCandidates::Candidate& candidate, const TrackerInput& input,
                TrackerOutput& output);
  [[nodiscard]] bool is_plausible(const KnownObject& object, const Pose& pose,
                                  const Box& box) const;

  Recogniser recogniser_;
  std::vector<Track> tracks_;
};

}  // namespace tangible
