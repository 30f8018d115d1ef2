#pragma once

#include <array>

#include "geometry/box.hpp"

namespace tangible {

/// A square of the picture, turned so that a hand in it points up.
struct UprightSquare {
  /// From coordinates that run from -0.5 to 0.5 across the square, to the picture.
  [[nodiscard]] Point to_picture(Point inside) const {
    return middle + turned(inside * side, angle);
  }
  [[nodiscard]] Box bounds() const { return square_around(middle, side); }

  /// Clockwise in the picture.
  static Point turned(Point vector, float angle) {
    const Point across(std::cos(angle), std::sin(angle));
    return {vector.x * across.x - vector.y * across.y, vector.x * across.y + vector.y * across.x};
  }
  /// The angle at which `up` points to the square's top.
  static float angle_of(Point up) { return std::atan2(up.x, -up.y); }

  Point middle;
  float side = 0;
  float angle = 0;
};

/// A hand's joints in MediaPipe's order: the wrist, then four for each digit from base to tip,
/// thumb first.
struct Skeleton {
  static constexpr int joint_count = 21;
  static constexpr int digit_count = 5;
  static constexpr int wrist = 0;
  enum Digit { thumb, index, middle, ring, little };
  static constexpr int base_of(int digit) { return 1 + 4 * digit; }
  static constexpr int tip_of(int digit) { return 4 + 4 * digit; }
  static constexpr int parent_of(int joint) { return joint % 4 == 1 ? wrist : joint - 1; }

  /// The crop in which the landmark network expects to see this hand.
  [[nodiscard]] UprightSquare crop() const;
  /// From wrist to fingertips, with the flesh around the joints.
  [[nodiscard]] Box box() const;
  [[nodiscard]] Skeleton shifted(Point shift) const {
    Skeleton moved = *this;
    for (Point& joint : moved.joints) joint += shift;
    return moved;
  }
  [[nodiscard]] bool is_right() const { return rightness > 0; }

  std::array<Point, joint_count> joints;
  std::array<float, joint_count> depths{};  ///< behind the wrist, in the unit of the joints
  float rightness = 0;                      ///< log-odds that it is a right hand, unmirrored
};

}  // namespace tangible
