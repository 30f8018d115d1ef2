#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "geometry/box.hpp"
#include "geometry/pose.hpp"

namespace tangible {

/// A pinhole with OpenCV's usual lens distortion, or its fisheye.
struct Camera {
  static constexpr float usual_field_of_view = 65 * degree;  ///< along the diagonal

  /// Reads a camera.json, or what other calibration tools write. All three throw FileError.
  static Camera load(const std::filesystem::path& path);
  static void require_savable(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  static Camera assumed(cv::Size size, double pixel_aspect = 1);
  [[nodiscard]] Camera scaled_to(cv::Size other) const;
  /// Scaled to a video. Throws FileError, naming `file`, if the video has another shape.
  [[nodiscard]] Camera for_video(cv::Size video, double pixel_aspect,
                                 const std::filesystem::path& file) const;

  [[nodiscard]] Point project(const Vector3& point) const {
    const float inverse_depth = 1 / std::max(point.z(), 1e-4F);
    Point flat(point.x() * inverse_depth, point.y() * inverse_depth);
    if (distorts) flat = distort(flat);
    return {focal.x * flat.x + middle.x, focal.y * flat.y + middle.y};
  }
  /// Of length 1.
  [[nodiscard]] Vector3 ray_through(Point pixel) const;
  /// The pixels that a metre covers at that point, if it lies across the line of sight.
  [[nodiscard]] float pixels_per_metre(const Vector3& point) const {
    return is_fisheye ? fisheye_pixels_per_metre(point)
                      : (focal.x + focal.y) / 2 / std::max(point.z(), 1e-4F);
  }
  /// How its pixel changes as the point moves.
  [[nodiscard]] Eigen::Matrix<float, 2, 3> slopes_at(const Vector3& point) const;

  cv::Size size;
  Point focal;
  Point middle;
  bool distorts = false;
  bool is_fisheye = false;
  std::array<float, 8> distortion{};    ///< k1, k2, p1, p2, k3, k4, k5, k6; a fisheye's k1 to k4
  std::optional<Pose> table_to_camera;  ///< of a fixed camera that has seen the sheet

 private:
  [[nodiscard]] Point distort(Point flat) const;
  /// From the angle to the axis, to the distance from the middle in focal lengths.
  [[nodiscard]] float fisheye_radius(float angle) const;
  [[nodiscard]] float fisheye_pixels_per_metre(const Vector3& point) const;
};

}  // namespace tangible
