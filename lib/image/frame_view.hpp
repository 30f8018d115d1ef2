#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "geometry/orientation.hpp"

namespace tangible {

/// How values stand for light. The two of high dynamic range come with BT.2020's primaries.
enum class Transfer { standard, hlg, pq };

/// A caller's frame as it lies in memory: planar or packed, YUV, RGB or grey. Its readers
/// give it upright and in the standard range.
struct FrameView {
  struct Component {
    const std::uint8_t* plane = nullptr;
    std::ptrdiff_t stride = 0;  ///< bytes from row to row
    int offset = 0;             ///< samples from the start of a row to this component's first
    int step = 1;               ///< samples from one of this component's to the next
    cv::Size subsampling{1, 1};
  };

  /// A view of a grey, BGR or BGRA image of 8 bits, as OpenCV reads them.
  static FrameView of(const cv::Mat& image);

  /// Of the picture, upright.
  [[nodiscard]] cv::Size size() const { return orientation.turn(visible.size()); }

  cv::Rect visible;  ///< the part of the planes that is the picture
  Orientation orientation;
  Transfer transfer = Transfer::standard;
  double pixel_aspect = 1;  ///< a pixel's width over its height, upright
  int sample_bytes = 1;
  int component_count = 3;
  std::array<Component, 3> components;
  cv::Matx34f to_rgb = cv::Matx34f::eye();  ///< from (components, 1) to RGB in 0..255
};

/// `kr` and `kb` are the colour matrix's luma weights. `unit` is the sample value that stands for
/// one 8-bit step: 4 for 10 bits, and 256 when those sit at the top of 16.
cv::Matx34f yuv_to_rgb(double kr, double kb, bool full_range, int unit);
cv::Matx34f limited_rgb_to_rgb();
cv::Matx34f grey_to_rgb();

}  // namespace tangible
