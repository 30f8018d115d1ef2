#pragma once

#include "hands/detect/hand_detector.hpp"
#include "hands/fuse/hand_fuser.hpp"
#include "hands/gesture/gesture_reader.hpp"
#include "hands/pose/pose_finder.hpp"

namespace tangible {

/// All stages of the hand tracker in a row, for programs that do not use the elements.
class HandTracker {
 public:
  struct Settings {
    int max_hands = HandFuser::Settings().max_hands;
    double effort = PoseFinder::Settings().effort;
  };

  /// With `networks` this is the neural engine, and without them the classic one.
  HandTracker(const HandModel& model, const std::optional<PoseModels>& networks);

  /// `time` is in seconds. The results hold the Hands, in the pixels of their WorkingImage. Call
  /// reset() before a frame that does not follow from the last, or has another size.
  Results track(const FrameView& frame, double time, const Settings& settings);
  void reset();

 private:
  FrameReader reader_;
  Recycler<WorkingImage> images_;
  MotionSegmenter motion_;
  SkinSegmenter skin_;
  ShapeFilter particles_;
  HandDetector detector_;
  std::optional<PoseFinder> finder_;
  HandFuser fuser_;
  GestureReader gestures_;
  std::optional<LastTracks> last_;
};

}  // namespace tangible
