#pragma once

#include "image/row_ring.hpp"

namespace tangible {

/// Row `y` of the image after a triangle filter in both directions: radius 1 is [1 2 1]. The radius
/// is 1, 2 or 5, and the ring must hold that many rows to either side.
void smooth_row(RowRing& source, int y, int radius, float* target);

}  // namespace tangible
