#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "geometry/camera.hpp"

namespace tangible {

/// A CSV of photos of objects in known poses.
struct ViewsTable {
  static constexpr std::size_t max_rows = 50000;

  struct Row {
    std::filesystem::path file;
    std::string label;
    Matrix3 rotation;
    Box box;  ///< this and `translation` only in a table of whole frames
    Vector3 translation;
  };

  /// Throws FileError.
  static ViewsTable read(const std::filesystem::path& path);

  /// As a camera that looks straight at the object would see it.
  [[nodiscard]] Matrix3 apparent_rotation(const Row& row) const {
    return camera ? Matrix3(looking_along(row.translation).transpose() * row.rotation)
                  : row.rotation;
  }
  /// In the form that training keeps. Throws FileError.
  [[nodiscard]] cv::Mat3b photo_in(const std::filesystem::path& file) const;
  /// Where the object is in its photo.
  [[nodiscard]] Box box_in(const Row& row, cv::Size photo) const;

  std::vector<Row> rows;
  std::optional<Camera> camera;  ///< for a table of whole frames
};

}  // namespace tangible
