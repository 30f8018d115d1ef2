#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core.hpp>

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

  void compute(const WorkingImage& image);

  [[nodiscard]] cv::Size size() const { return pixel_[0].size(); }
  [[nodiscard]] const std::uint8_t* row(int feature, int y) const {
    return features_[y * count + feature];
  }

 private:
  std::array<Plane<float>, 4> pixel_;  ///< red, green, blue and local contrast
  std::array<Plane<float>, 4> patch_;
  Plane<std::uint8_t> features_;
};

}  // namespace tangible
