#pragma once

#include <array>

namespace tangible {

/// One training photo of an object, as its pose is interpolated from. Model files hold these.
struct PoseSample {
  static constexpr int side = 16;
  using Features = std::array<float, 3 * side * side>;

  Features features;
  std::array<float, 9> rotation;  ///< by columns, in a camera that looks straight at the object
  std::array<float, 2> middle;    ///< from the box's, in its longer sides
  float radius;                   ///< in the same; 0 where the photo does not tell
};

}  // namespace tangible
