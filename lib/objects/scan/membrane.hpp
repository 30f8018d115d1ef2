#pragma once

#include "objects/scan/stereo.hpp"

namespace tangible {

/// Fills the map's gaps with a membrane between its trusted depths, which is exact for a flat face.
/// It is slack where `nearest` jumps, and never comes before that.
void span_gaps(DepthMap& map, float pixel_size);

}  // namespace tangible
