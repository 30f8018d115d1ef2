#pragma once

#include <array>
#include <vector>

#include "image/frame_view.hpp"

namespace tangible {

/// Colours at scattered places in a frame, straight from its pixels.
struct PointSamples {
  static constexpr std::size_t block = 8;

  /// Rounds `count` up to whole blocks.
  void resize(std::size_t count) {
    count = (count + block - 1) / block * block;
    for (auto* values : {&x, &y, &rgb[0], &rgb[1], &rgb[2]}) values->resize(count);
  }
  /// Fills `rgb` by bilinear interpolation. Places outside the picture get its nearest edge.
  void read(const FrameView& frame);
  /// The same at even places all over it. `side` squared makes whole blocks.
  void read_grid(const FrameView& frame, int side);
  [[nodiscard]] cv::Vec3f colour(std::size_t index) const {
    return {rgb[0][index], rgb[1][index], rgb[2][index]};
  }

  std::vector<float> x;  ///< in the visible picture's pixels
  std::vector<float> y;
  std::array<std::vector<float>, 3> rgb;
};

}  // namespace tangible
