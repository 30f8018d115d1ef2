#include "geometry/camera.hpp"

#include <opencv2/core.hpp>

#include "core/file_error.hpp"

namespace tangible {

Camera Camera::assumed(cv::Size size, double pixel_aspect) {
  const auto focal = static_cast<float>(std::hypot(size.width * pixel_aspect, size.height) / 2 /
                                        std::tan(usual_field_of_view / 2));
  Camera camera;
  camera.size = size;
  camera.focal = {static_cast<float>(focal / pixel_aspect), focal};
  camera.middle = centre(bounds_of(size));
  return camera;
}

Camera Camera::scaled_to(cv::Size other) const {
  const Rescale rescale(size, other);
  Camera camera = *this;
  camera.size = other;
  camera.focal = rescale(focal);
  camera.middle = rescale(middle);
  return camera;
}

Camera Camera::for_video(cv::Size video, double pixel_aspect,
                         const std::filesystem::path& file) const {
  const cv::Size2d shown(video.width * pixel_aspect, video.height);
  if (!have_one_shape(video, size, 0.01) && !have_one_shape(shown, size, 0.01)) {
    throw FileError(file, cv::format("is for %dx%d, and the video's %dx%d is not that scaled",
                                     size.width, size.height, video.width, video.height));
  }
  return scaled_to(video);
}

float Camera::fisheye_radius(float angle) const {
  const float square = angle * angle;
  const auto& k = distortion;
  return angle * (1 + square * (k[0] + square * (k[1] + square * (k[2] + square * k[3]))));
}

float Camera::fisheye_pixels_per_metre(const Vector3& point) const {
  const Eigen::Matrix<float, 2, 3> slopes = slopes_at(point);
  return std::sqrt(slopes.row(0).cross(slopes.row(1)).norm());
}

Eigen::Matrix<float, 2, 3> Camera::slopes_at(const Vector3& point) const {
  Eigen::Matrix<float, 2, 3> slopes;
  if (!is_fisheye) {  // a usual lens's distortion changes them too little to matter
    const float nearness = 1 / std::max(point.z(), 1e-3F);
    const Point scale = focal * nearness;
    slopes << scale.x, 0, -scale.x * point.x() * nearness, 0, scale.y,
        -scale.y * point.y() * nearness;
    return slopes;
  }
  const float step = 2e-3F * point.norm() + 1e-6F;
  const Point here = project(point);
  for (int axis = 0; axis < 3; ++axis) {
    const Point slope = (project(point + step * Vector3::Unit(axis)) - here) / step;
    slopes.col(axis) << slope.x, slope.y;
  }
  return slopes;
}

Point Camera::distort(Point flat) const {
  if (is_fisheye) {
    const float radius = std::max(length(flat), 1e-8F);
    return flat * (fisheye_radius(std::atan(radius)) / radius);
  }
  const auto [k1, k2, p1, p2, k3, k4, k5, k6] = distortion;
  // The polynomial folds back far outside the picture, so it stops growing at the corners.
  const Point corner(size.width / focal.x, size.height / focal.y);
  const float r2 = std::min(flat.dot(flat), corner.dot(corner) * 0.45F);
  const float radial =
      (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
  const float cross = 2 * flat.x * flat.y;
  return flat * radial + Point(p1 * cross + p2 * (r2 + 2 * flat.x * flat.x),
                               p2 * cross + p1 * (r2 + 2 * flat.y * flat.y));
}

Vector3 Camera::ray_through(Point pixel) const {
  const Point seen((pixel.x - middle.x) / focal.x, (pixel.y - middle.y) / focal.y);
  if (is_fisheye) {
    const float radius = std::max(length(seen), 1e-8F);
    float angle = 0;
    // Bisection, up to the widest angle that project() can show.
    for (float step = 44 * degree; step > 1e-7F; step /= 2) {
      if (fisheye_radius(angle + step) <= radius) angle += step;
    }
    const Point across = seen * (std::sin(angle) / radius);
    return {across.x, across.y, std::cos(angle)};
  }
  Point flat = seen;
  for (int round = 0; distorts && round < 20; ++round) flat += seen - distort(flat);
  return Vector3(flat.x, flat.y, 1).normalized();
}

}  // namespace tangible
