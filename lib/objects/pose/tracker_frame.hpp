#pragma once

#include "objects/change/change_segmenter.hpp"
#include "objects/pose/describe.hpp"

namespace tangible {

struct TrackerInput {
  const FrameView* frame;
  const Camera* camera;  ///< of the frame's size
  cv::Size analysis;
  double time;
  const Change* change;  ///< may be null
  const ObjectCandidates* candidates;
};

/// What the trackers of both kinds of object add to in a frame. Boxes are in the frame's pixels.
struct TrackerOutput {
  static constexpr std::size_t max_tracks = 64;

  int next_id;
  std::vector<PlacedObject> placed{};
  std::vector<Refusal> refusals{};
  ObjectFeedback feedback{};  ///< but this is in analysis coordinates
};

}  // namespace tangible
