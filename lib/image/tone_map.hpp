#pragma once

#include <array>

#include "image/frame_view.hpp"

namespace tangible {

/// From a frame's components to RGB in 0..255, with BT.709's primaries and range. `transfer` is not
/// the standard one. `rgb` may be `components`, and both have room for whole vectors.
void map_tones(const cv::Matx34f& to_rgb, Transfer transfer, std::array<const float*, 3> components,
               std::array<float*, 3> rgb, int count);

}  // namespace tangible
