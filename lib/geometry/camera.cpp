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

Point Camera::distort(Point flat) const {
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
  Point flat = seen;
  for (int round = 0; distorts && round < 20; ++round) flat += seen - distort(flat);
  return Vector3(flat.x, flat.y, 1).normalized();
}

}  // namespace tangible
