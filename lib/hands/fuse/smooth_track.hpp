#pragma once

#include "hands/cues.hpp"

namespace tangible {

/// A box that the flow carries and detections correct. Only the difference between the two is
/// smoothed, so steady motion is followed with no lag.
class SmoothTrack {
 public:
  SmoothTrack(const Box& box, double time) : state_{box, {}}, time_(time) {}

  void advance(const Cues& cues);
  /// `confidence`, from 0 to 1, is how far the detection is to be believed.
  void correct(const Box& detected, float confidence);

  void move_to(const Box& box) { state_.box = box; }

  [[nodiscard]] const HandFeedback::Track& state() const { return state_; }
  [[nodiscard]] const Box& box() const { return state_.box; }

 private:
  HandFeedback::Track state_;
  double time_;
  float step_ = 0;  ///< seconds of the last advance
};

}  // namespace tangible
