#pragma once

#include <cstdint>

#include "image/point_sampler.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// How a frame is put to the networks, which know fairly bright pictures, in colour or in grey.
struct Exposure {
  static constexpr int channel_count = 4;

  /// `samples` is scratch space.
  static Exposure of(const FrameView& frame, PointSamples& samples);

  /// Both write each pixel's RGB, and then 255 if the frame is grey. `target` needs room for a
  /// whole number of PointSamples' blocks.
  void write_all(const PointSamples& samples, std::uint8_t* target) const;
  void write_row(const ColourPlanes& planes, int y, std::uint8_t* target) const;

  float gain = 1;
  bool grey = false;
};

}  // namespace tangible
