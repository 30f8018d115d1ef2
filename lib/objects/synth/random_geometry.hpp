#pragma once

#include "core/random.hpp"
#include "geometry/pose.hpp"

namespace tangible {

inline Vector3 normal_vector(Random& random, float deviation) {
  return {random.normal(deviation), random.normal(deviation), random.normal(deviation)};
}

inline Vector3 random_direction(Random& random) { return normal_vector(random, 1).normalized(); }

inline Matrix3 random_rotation(Random& random) {
  const Eigen::Vector4f parts{random.normal(1), random.normal(1), random.normal(1),
                              random.normal(1)};
  return Eigen::Quaternionf(parts.normalized()).toRotationMatrix();
}

}  // namespace tangible
