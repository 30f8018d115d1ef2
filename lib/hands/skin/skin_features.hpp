#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <opencv2/core.hpp>

#include "image/row_ring.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// The level of the working image that skin is classified at.
constexpr int skin_level = 1;

/// The square roots of the shares in a 4x4x4 HSV histogram, so that Euclidean distance suits it.
using Lighting = cv::Vec<float, 64>;
Lighting lighting_of(const WorkingImage& image);

/// What the skin classifier knows of each pixel: its colour in several spaces, the same for the
/// patch around it, how that patch differs from the whole frame, and its texture.
class SkinFeatures {
 public:
  static constexpr int count = 16;

  /// Is given a row's number, and its features as the rows of a plane.
  using Visitor = std::function<void(int y, const Plane<std::uint8_t>& features)>;

  void describe(const WorkingImage& image, const Visitor& visit);

 private:
  std::array<RowRing, 4> pixel_;  ///< red, green, blue and local contrast
  Plane<float> patch_;            ///< a row of each, smoothed
  Plane<std::uint8_t> features_;
};

}  // namespace tangible
