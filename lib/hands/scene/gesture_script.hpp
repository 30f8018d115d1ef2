#pragma once

#include "hands/hands.hpp"
#include "scene/hand_figure.hpp"

namespace tangible {

/// One moment of a performance that repeats: each posture and each swipe once, in an order of the
/// seed's, with turns of the head and of the body that are no gesture.
struct GestureMoment {
  static GestureMoment at(double time, int seed);

  HandPose pose;
  Point hand_shift;  ///< in the picture, as shares of its shorter side
  Point desk_shift;
  std::optional<Posture> posture;  ///< none while the hand changes shape
  std::optional<Swipe> swipe;      ///< throughout the stroke
};

}  // namespace tangible
