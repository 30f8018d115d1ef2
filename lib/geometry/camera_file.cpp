#include <yaml-cpp/yaml.h>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/json_file.hpp"
#include "core/text.hpp"
#include "geometry/camera.hpp"
#include "geometry/pose_json.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_megabytes = 1;

bool is_yaml(const fs::path& path) {
  const std::string extension = lower_case(path.extension());
  return extension == ".yaml" || extension == ".yml";
}

/// What OpenCV's and ROS's calibration tools write, in the form of a camera.json.
nlohmann::json json_of_yaml(const fs::path& path) {
  const YAML::Node root = YAML::Load(read_text(path, max_megabytes));
  const auto numbers = [&](const std::vector<std::string>& names) {
    std::vector<double> values;
    for (const auto& entry : root) {
      const auto name = entry.first.as<std::string>();
      if (std::ranges::count(names, lower_case(name)) == 0) continue;
      const YAML::Node list = entry.second.IsMap() ? entry.second["data"] : entry.second;
      const auto add = [&](const YAML::Node& item) {
        const auto value = parse_number(item.Scalar());
        if (!value) throw FileError(path, "'" + name + "' holds something other than numbers");
        values.push_back(*value);
      };
      if (!list.IsSequence()) add(list);
      for (const YAML::Node& item : list) add(item);
    }
    return values;
  };

  const auto lens = root["distortion_model"].as<std::string>("plumb_bob");
  if ((lens != "plumb_bob" && lens != "rational_polynomial") ||
      numbers({"fisheye_model"}) == std::vector{1.0})
    throw FileError(path, "only OpenCV's usual lens model is supported, and no fisheye");
  const auto matrix = numbers({"camera_matrix", "cameramatrix", "k"});
  const auto width = numbers({"image_width", "width"});
  const auto height = numbers({"image_height", "height"});
  if (matrix.size() != 9 || width.size() != 1 || height.size() != 1)
    throw FileError(path, "needs image_width, image_height, and a camera_matrix of 9 numbers");
  // No terms would be a silent guess if they stood under another name.
  const auto distortion =
      numbers({"distortion_coefficients", "dist_coeffs", "dist_coeff", "distcoeffs", "d"});
  if (distortion.empty())
    throw FileError(path, "needs distortion_coefficients, which may be zeros");
  return {{"width", width[0]}, {"height", height[0]}, {"fx", matrix[0]},         {"fy", matrix[4]},
          {"cx", matrix[2]},   {"cy", matrix[5]},     {"distortion", distortion}};
}

void read_distortion(const std::vector<float>& terms, const fs::path& path, Camera& camera) {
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

Camera camera_of(const nlohmann::json& json, const fs::path& path) {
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
  if (json.contains("distortion")) read_distortion(json["distortion"], path, camera);
  if (json.contains("table")) {
    camera.table_to_camera = pose_of_json(json["table"]);
    if (!camera.table_to_camera)
      throw FileError(path, "'table' needs a translation in metres and a unit quaternion");
  }
  return camera;
}

}  // namespace

Camera Camera::load(const fs::path& path) {
  try {
    return camera_of(is_yaml(path) ? json_of_yaml(path) : read_settings(path), path);
  } catch (const FileError&) {
    throw;
  } catch (const std::exception& error) {
    throw FileError(path, std::string("not a camera file: ") + error.what());
  }
}

void Camera::require_savable(const fs::path& path) {
  if (is_yaml(path))
    throw FileError(path, "camera files are written as JSON: give -o a .json name");
  require_writable(path);
}

void Camera::save(const fs::path& path) const {
  require_savable(path);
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

}  // namespace tangible
