#pragma once

#include "hands/hands.hpp"

namespace tangible {

inline const char* name_of(Posture posture) {
  return std::array{"open", "fist", "point", "pinch"}[static_cast<int>(posture)];
}
inline const char* name_of(Swipe swipe) {
  return std::array{"left", "right", "up", "down"}[static_cast<int>(swipe)];
}
inline const char* side_of(const Skeleton& skeleton) {
  return skeleton.is_right() ? "right" : "left";
}

}  // namespace tangible
