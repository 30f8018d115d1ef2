#pragma once

#include "hands/skeleton.hpp"

namespace tangible::test {

/// An upright hand 70 pixels tall. A curled finger's tip lies on the palm.
inline Skeleton posed_skeleton(Point wrist, bool index_curled = false, bool others_curled = false) {
  Skeleton skeleton;
  skeleton.joints[Skeleton::wrist] = wrist;
  for (int digit = 0; digit < Skeleton::digit_count; ++digit) {
    const Point base = digit == Skeleton::thumb ? Point(-14, -8) : Point(8.0F * digit - 20, -35);
    const bool curled = digit == Skeleton::index ? index_curled : others_curled;
    const Point bone = digit == Skeleton::thumb ? Point(-7, -7) : Point(0, curled ? 3 : -12);
    for (int joint = 0; joint < 4; ++joint)
      skeleton.joints[Skeleton::base_of(digit) + joint] = wrist + base + bone * joint;
  }
  return skeleton;
}

}  // namespace tangible::test
