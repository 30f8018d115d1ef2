#pragma once

#include <array>
#include <span>

#include "image/working_image.hpp"
#include "learn/network.hpp"

namespace tangible {

/// Resamples `region` into a network's input, at the same brightness and contrast for every patch.
/// `cast_kept` is the share of the patch's mean colour that stays.
void write_patch(const ColourPlanes& image, const Box& region, float cast_kept,
                 Resampler& resampler, cv::Mat3f patch);

/// A box as a network gives it: its centre in proposal sides, and the logs of its sides.
using BoxCode = std::array<float, 4>;
BoxCode encode_box(const Box& target, const Box& proposal);
Box decode_box(std::span<const float> code, const Box& proposal);

}  // namespace tangible
