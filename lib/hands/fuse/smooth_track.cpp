#include "hands/fuse/smooth_track.hpp"

namespace tangible {
namespace {

/// The share of a small difference, which is mostly the detector's noise, that is taken over.
constexpr float least_gain = 0.45F;
/// A difference of this share of the hand's size is real, and is taken over whole.
constexpr float real_difference = 0.4F;
constexpr float velocity_gain = 0.5F;

}  // namespace

void SmoothTrack::advance(const Cues& cues) {
  step_ = static_cast<float>(cues.time - time_);
  const Box predicted = cues.predict(state_, time_);
  if (step_ > 0)
    state_.velocity +=
        ((centre(predicted) - centre(box())) / step_ - state_.velocity) * velocity_gain;
  state_.box = predicted;
  time_ = cues.time;
}

void SmoothTrack::correct(const Box& detected, float confidence) {
  const Point error = centre(detected) - centre(box());
  const float gain =
      confidence *
      std::lerp(least_gain, 1.0F,
                std::min(1.0F, length(error) / (real_difference * longer_side(box()))));
  state_.box = box_around(centre(box()) + error * gain,
                          box().size() + (detected.size() - box().size()) * gain);
  if (step_ > 0) state_.velocity += error * (gain * velocity_gain / step_);
}

}  // namespace tangible
