#pragma once

#include <vector>

#include "geometry/box.hpp"

namespace tangible {

/// A training image in memory: an RGB photo, or a premultiplied RGBA cut-out to paste on one.
struct Picture {
  Picture() = default;
  explicit Picture(const cv::Mat& image);

  [[nodiscard]] cv::Size size() const { return levels[0].size(); }
  [[nodiscard]] bool is_cutout() const { return levels[0].channels() == 4; }

  std::vector<cv::Mat> levels;  ///< the image and its halvings
  std::vector<Box> boxes;       ///< of the targets
  std::vector<int> tags;        ///< empty, or per box what the trainer knows it by
  std::vector<Point> outline;   ///< of a cut-out's target, which gives its box at any angle
  cv::Mat1b skin;               ///< empty, or one of the values below per pixel
  bool all_labelled = true;
};

constexpr std::uint8_t is_not_skin = 0;
constexpr std::uint8_t maybe_skin = 128;
constexpr std::uint8_t is_skin = 255;

/// In RGB, and no larger than training needs.
cv::Mat3b kept_form(const cv::Mat& bgr);

}  // namespace tangible
