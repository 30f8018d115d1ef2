#pragma once

#include "image/plane.hpp"

namespace tangible {

/// Filters with a triangle in both directions: radius 1 is [1 2 1]. The radius is 1, 2 or 5.
/// Extends the edges of `source`, which must not be `target`.
void smooth_triangle(Plane<float>& source, int radius, Plane<float>& target);

}  // namespace tangible
