#pragma once

#include <array>
#include <span>

#include "hands/skeleton.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// Learns the colours of confirmed hands against those of everything else in view. A colour gains
/// only as far as it is rare outside the hands, so wood and faces that share it gain nothing.
class SkinLearner {
 public:
  /// `spared` holds the hands that are not sure enough to learn from, as hand or as background.
  void learn(const ColourPlanes& image, std::span<const Skeleton> hands,
             std::span<const Box> spared);
  /// Call once a frame. What is not taught again is forgotten.
  void fade(float seconds);
  void adapt(const ColourPlanes& image, cv::Mat1b& probability) const;

 private:
  static constexpr int bin_count = 8 * 16 * 16;
  using Histogram = std::array<float, bin_count>;

  Histogram hand_{};
  Histogram other_{};
  std::array<std::uint8_t, bin_count>
      steps_{};  ///< per colour, its row in the table of corrections
  float lessons_ = 0;
};

}  // namespace tangible
