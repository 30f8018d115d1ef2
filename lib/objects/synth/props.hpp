#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "geometry/box.hpp"
#include "objects/synth/random_geometry.hpp"

namespace tangible {

/// What surrounds an object in a generated picture: photos, tables, other things and hands.
class Props {
 public:
  /// Reads the photos in the folders. Throws FileError.
  Props(std::span<const std::filesystem::path> folders, int cutout_count, Random random);

  [[nodiscard]] std::span<const cv::Mat3b> photos() const { return photos_; }
  [[nodiscard]] cv::Mat3b backdrop(cv::Size size, Random& random) const;
  /// A thing or a hand about `span` pixels across, as premultiplied RGBA of that `size`.
  [[nodiscard]] cv::Mat4b cutout(cv::Size size, Point middle, float span, Random& random) const;

 private:
  [[nodiscard]] cv::Mat3b surface(cv::Size size, Random& random) const;

  std::vector<cv::Mat3b> photos_;
  std::vector<cv::Mat3b> tables_;
  std::vector<cv::Mat3b> prints_;
  std::vector<cv::Mat4b> cutouts_;
};

}  // namespace tangible
