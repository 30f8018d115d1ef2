#include "geometry/camera.hpp"

#include <opencv2/core.hpp>
#include <span>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "geometry/pose_json.hpp"

namespace tangible {

Camera Camera::load(const std::filesystem::path& path) {
  try {
    const auto json = nlohmann::json::parse(read_file(path, 1));
    const auto number = [&](const std::string& name, float least) {
      if (!json.contains(name) || !json[name].is_number())
        throw FileError(path, "'" + name + "' is missing or not a number");
      const auto value = json[name].get<float>();
      if (!(value >= least && value < 1e6F))
        throw FileError(path, "'" + name + "' is out of range; it is in pixels");
      return value;
    };
    Camera camera;
    camera.size = {cvRound(number("width", 1)), cvRound(number("height", 1))};
    camera.focal = {number("fx", 10), number("fy", 10)};
    // The file follows OpenCV, which puts pixel centres on whole numbers.
    camera.middle = {number("cx", 0) + 0.5F, number("cy", 0) + 0.5F};
    if (json.contains("distortion") && !json["distortion"].is_null()) {
      const auto terms = json["distortion"].get<std::vector<float>>();
      for (std::size_t index = 0; index < terms.size(); ++index) {
        if (terms[index] == 0) continue;
        if (index >= camera.distortion.size())
          throw FileError(path, "only the first 8 distortion terms are supported");
        if (!(std::abs(terms[index]) < 1e4F))
          throw FileError(path, "a distortion term is out of range");
        camera.distortion[index] = terms[index];
        camera.distorts = true;
      }
    }
    if (json.contains("table") && !json["table"].is_null()) {
      camera.table_to_camera = pose_of_json(json["table"]);
      if (!camera.table_to_camera)
        throw FileError(path, "'table' needs a translation in metres and a unit quaternion");
    }
    return camera;
  } catch (const nlohmann::json::exception& error) {
    throw FileError(path, std::string("not a camera file: ") + error.what());
  }
}

void Camera::save(const std::filesystem::path& path) const {
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  const std::size_t terms = distortion[5] == 0 && distortion[6] == 0 && distortion[7] == 0 ? 5 : 8;
  nlohmann::ordered_json json{{"width", size.width},
                              {"height", size.height},
                              {"fx", rounded(focal.x)},
                              {"fy", rounded(focal.y)},
                              {"cx", rounded(middle.x - 0.5)},
                              {"cy", rounded(middle.y - 0.5)},
                              {"distortion", precisely(std::span(distortion).first(terms))}};
  if (table_to_camera) json["table"] = json_of_pose(*table_to_camera);
  write_file(path, json.dump(2) + '\n');
}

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
  const auto has_shape = [&](double shape) {
    return std::abs(shape / size.aspectRatio() - 1) < 0.01;
  };
  if (!has_shape(video.aspectRatio()) && !has_shape(video.aspectRatio() * pixel_aspect)) {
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
