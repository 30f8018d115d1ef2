#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "geometry/camera.hpp"
#include "geometry/pose_json.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// As OpenCV, ROS, Kalibr, Open3D, RealSense and people spell them.
namespace names {

constexpr const char* only_camera = "cam0 camera";
constexpr const char* width = "width imagewidth w";
constexpr const char* height = "height imageheight h";
constexpr const char* size = "resolution imagesize size dim";
constexpr const char* matrix = "cameramatrix k camk mtx matrix intrinsicmatrix intrinsics";
constexpr const char* fx = "fx flx";
constexpr const char* fy = "fy fly";
constexpr const char* cx = "cx ppx";
constexpr const char* cy = "cy ppy";
constexpr const char* distortion =
    "distortion distortioncoefficients distortioncoeffs distcoeffs distcoeff distcoefs dist coeffs "
    "d";
constexpr std::array usual_terms{"k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"};
constexpr std::array fisheye_terms{"k1", "k2", "k3", "k4"};
constexpr const char* lens = "distortionmodel distortiontype cameramodel lensmodel lens model";
constexpr const char* fisheye = "fisheye fisheyemodel isfisheye";
constexpr const char* usual_lenses =
    " pinhole plumbbob rationalpolynomial radtan opencv fullopencv brownconrady none ";
constexpr const char* fisheye_lenses =
    " equidistant equi fisheye opencvfisheye kannalabrandt kannalabrandt4 kb4 ";
/// What calibration tools add of their own work, or for rectified pictures.
constexpr const char* harmless =
    "error|rms|frames|board|square|marker|pattern|points$|flags|aspectratio|[rt]vec|extrinsic|"
    "rectif|projectionmatrix|newcam|binning|^(r|p|ret|header|fps|rate)$";

}  // namespace names

constexpr const char* usual_form =
    R"({"width": 1280, "height": 720, "fx": 1000, "fy": 1000, "cx": 639.5, "cy": 359.5, )"
    R"("distortion": [0, 0, 0, 0, 0]})";

/// Of a number, of lists within lists, or of a matrix with its "data".
void gather_numbers(const json& value, std::vector<float>& numbers) {
  if (value.contains("data")) return gather_numbers(value["data"], numbers);
  if (value.is_array()) {
    for (const json& item : value) gather_numbers(item, numbers);
  } else {
    numbers.push_back(value.is_number() ? value.get<float>() : NAN);
  }
}

class CameraReader {
 public:
  explicit CameraReader(const fs::path& path) : path_(path), settings_(Settings::read(path)) {
    if (const auto inner = settings_.take(names::only_camera); inner && inner->is_object()) {
      refuse_others();
      settings_ = Settings(*inner, path);
    }
  }

  Camera read() {
    const std::vector<float> size = numbers(names::size);
    const auto side = [&](const char* spellings, std::size_t index) {
      return cvRound(pixels(spellings, size.size() == 2 ? size[index] : NAN, 1));
    };
    camera_.size = {side(names::width, 0), side(names::height, 1)};
    const std::array<float, 4> stated = intrinsics_of(numbers(names::matrix));
    camera_.focal = {pixels(names::fx, stated[0], 10), pixels(names::fy, stated[1], 10)};
    // The file follows OpenCV, which puts pixel centres on whole numbers.
    camera_.middle = {pixels(names::cx, stated[2], 0) + 0.5F,
                      pixels(names::cy, stated[3], 0) + 0.5F};
    read_lens();
    if (const auto table = settings_.take("table")) {
      Settings parts(*table, path_);
      camera_.table_to_camera =
          pose_of_json({{"translation", parts.take("translation").value_or(json())},
                        {"rotation", parts.take("rotation").value_or(json())}});
      parts.refuse_others("^$", "translation and rotation");
      if (!camera_.table_to_camera)
        throw FileError(path_, "'table' needs a translation in metres and a unit quaternion");
    }
    refuse_others();
    return camera_;
  }

 private:
  void refuse_others() const {
    settings_.refuse_others(names::harmless,
                            "width, height, fx, fy, cx, cy, distortion and distortion_model");
  }

  std::vector<float> numbers(const std::string& spellings) {
    std::vector<float> values;
    if (const auto value = settings_.take(spellings)) gather_numbers(*value, values);
    return values;
  }

  /// `implied` is what another key has said of it, or NaN.
  float pixels(const std::string& spellings, float implied, float least) {
    const std::string name = cv::format("'%s'", spellings.substr(0, spellings.find(' ')).c_str());
    const std::vector<float> values = numbers(spellings);
    const float value = values.empty() ? implied : values.size() == 1 ? values[0] : NAN;
    if (std::isnan(value))
      throw FileError(path_, name + " is missing or not a number. Write it as " + usual_form);
    if (value < least || value > 1e6F)
      throw FileError(path_, name + " is out of range; it is in pixels");
    if (std::abs(value - implied) > 0.5F) throw FileError(path_, "has two values for " + name);
    return value;
  }

  /// Gives fx, fy, cx and cy, from those four or from a matrix by rows or by columns.
  [[nodiscard]] std::array<float, 4> intrinsics_of(const std::vector<float>& values) const {
    if (values.empty()) return {NAN, NAN, NAN, NAN};
    if (values.size() == 4) return {values[0], values[1], values[2], values[3]};
    if (values.size() != 9) throw FileError(path_, "the camera matrix must have 9 numbers");
    cv::Matx33f matrix(values.data());
    if (matrix(0, 2) == 0 && matrix(1, 2) == 0) matrix = matrix.t();
    if (!(std::abs(matrix(0, 1)) <= 0.002F * matrix(0, 0)) || matrix(2, 2) != 1)
      throw FileError(path_, "the camera matrix must be [fx 0 cx, 0 fy cy, 0 0 1]");
    return {matrix(0, 0), matrix(1, 1), matrix(0, 2), matrix(1, 2)};
  }

  void read_lens() {
    for (const json& flag : settings_.take_all(names::fisheye))
      camera_.is_fisheye = camera_.is_fisheye || (flag != 0 && flag != false);
    std::string unknown;
    for (const json& lens : settings_.take_all(names::lens)) {
      std::string name = Settings::plain(lens.dump());
      if (constexpr std::string_view prefix = "distortion"; name.starts_with(prefix))
        name.erase(0, prefix.size());
      const auto is_in = [&](const char* list) {
        return std::string_view(list).find(cv::format(" %s ", name.c_str())) !=
               std::string_view::npos;
      };
      camera_.is_fisheye = camera_.is_fisheye || is_in(names::fisheye_lenses);
      if (!is_in(names::fisheye_lenses) && !is_in(names::usual_lenses)) unknown = lens.dump();
    }
    read_distortion();
    // With no terms, any form of Brown and Conrady's model is a pinhole.
    const bool is_pinhole = !camera_.distorts && Settings::plain(unknown).ends_with("brownconrady");
    if (!unknown.empty() && !is_pinhole) {
      throw FileError(path_, "the lens model " + unknown +
                                 " is not supported, only \"plumb_bob\" and \"fisheye\"");
    }
  }

  void read_distortion() {
    const auto singles = camera_.is_fisheye ? std::span<const char* const>(names::fisheye_terms)
                                            : names::usual_terms;
    std::vector<float> terms = numbers(names::distortion);
    const bool is_listed = !terms.empty();
    terms.resize(std::max(terms.size(), singles.size()));
    for (std::size_t index = 0; index < singles.size(); ++index) {
      for (const float term : numbers(singles[index])) {
        if (is_listed && term != terms[index])
          throw FileError(path_, std::string("has two values for '") + singles[index] + "'");
        terms[index] = term;
      }
    }
    camera_.distorts = camera_.is_fisheye;
    for (std::size_t index = 0; index < terms.size(); ++index) {
      if (terms[index] == 0) continue;
      if (!(std::abs(terms[index]) < 1e4F))
        throw FileError(path_, "'distortion' must be a list of small numbers");
      if (index >= singles.size())
        throw FileError(
            path_, "this lens has at most " + std::to_string(singles.size()) + " distortion terms");
      camera_.distortion[index] = terms[index];
      camera_.distorts = true;
    }
  }

  fs::path path_;
  Settings settings_;
  Camera camera_;
};

bool is_camera_file(const fs::path& path) {
  try {
    return !Camera::load(path).size.empty();
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace

Camera Camera::load(const fs::path& path) {
  const std::string extension = lower_case(path.extension());
  const bool is_bare_matrix =
      extension == ".npz" || extension == ".npy" ||
      (extension == ".txt" && read_ends(path).find('{') == std::string::npos);
  if (is_bare_matrix) {
    throw FileError(path, std::string("a bare matrix lacks the picture's width and height. Write a "
                                      "camera.json as ") +
                              usual_form);
  }
  try {
    return CameraReader(path).read();
  } catch (const json::exception& error) {
    throw FileError(path, std::string("not a camera file: ") + error.what());
  }
}

void Camera::require_savable(const fs::path& path) {
  const std::string extension = lower_case(path.extension());
  if (extension == ".yaml" || extension == ".yml" || extension == ".xml")
    throw FileError(path, "camera files are written as JSON: give -o a .json name");
  require_replaceable(path, "a camera file", is_camera_file);
}

void Camera::save(const fs::path& path) const {
  require_savable(path);
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  const bool is_rational = distortion[5] != 0 || distortion[6] != 0 || distortion[7] != 0;
  const std::size_t terms = is_fisheye ? 4 : is_rational ? 8 : 5;
  nlohmann::ordered_json json{{"width", size.width},
                              {"height", size.height},
                              {"fx", rounded(focal.x)},
                              {"fy", rounded(focal.y)},
                              {"cx", rounded(middle.x - 0.5)},
                              {"cy", rounded(middle.y - 0.5)},
                              {"distortion", precisely(std::span(distortion).first(terms))}};
  if (is_fisheye) json["distortion_model"] = "fisheye";
  if (table_to_camera) json["table"] = json_of_pose(*table_to_camera);
  write_file(path, json.dump(2) + '\n');
}

}  // namespace tangible
