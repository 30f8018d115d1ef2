#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <vector>

#include "geometry/box.hpp"
#include "hands/train/dataset.hpp"

namespace tangible {

/// A training image in memory: an RGB photo, or a premultiplied RGBA cut-out to paste on one.
struct Picture {
  Picture() = default;
  explicit Picture(const cv::Mat& image);

  [[nodiscard]] cv::Size size() const { return levels[0].size(); }
  [[nodiscard]] bool is_cutout() const { return levels[0].channels() == 4; }

  std::vector<cv::Mat> levels;  ///< the image and its halvings
  std::vector<Box> hands;
  std::vector<Point> outline;  ///< of a cut-out's hand, which gives its box at any angle
  cv::Mat1b skin;              ///< empty, or one of the values below per pixel
  bool all_hands_labelled = true;
};

constexpr std::uint8_t is_not_skin = 0;
constexpr std::uint8_t maybe_skin = 128;
constexpr std::uint8_t is_skin = 255;

/// These throw FileError.
Picture load_labelled(const LabelledImage& labelled);
Picture load_negative(const std::filesystem::path& file);
/// A portrait cropped to the face: no hand, and skin on the cheeks.
Picture load_face(const std::filesystem::path& file);
/// One upright hand before a plain light background, with its wrist at the bottom edge. The result
/// has no levels if no hand stands out.
Picture load_cutout(const std::filesystem::path& file);

}  // namespace tangible
