#include "core/files.hpp"
#include "geometry/camera.hpp"
#include "support/test.hpp"

namespace tangible::test {

static Camera camera_in(const std::string& name, const std::string& text) {
  write_file(scratch_folder() / name, text);
  return Camera::load(scratch_folder() / name);
}

static const std::string ros = R"(image_width: 640
image_height: 480
camera_name: narrow_stereo
camera_matrix:
  rows: 3
  cols: 3
  data: [500.5, 0, 319.5,
         0, 400, 239.5,
         0, 0, 1]
distortion_coefficients:
  rows: 1
  cols: 5
  data: [-0.2, 0.1, 0, 0, 0]
)";

static void assert_usual(const Camera& camera) {
  ck_assert(camera.size == cv::Size(640, 480) && camera.focal == Point(500.5F, 400) &&
            camera.middle == Point(320, 240) && camera.distorts && camera.distortion[0] == -0.2F &&
            camera.distortion[1] == 0.1F);
}

TEST(opencvs_and_ross_files_give_the_same_camera) {
  cv::FileStorage storage(scratch_folder() / "opencv.yml", cv::FileStorage::WRITE);
  storage << "calibration_time"
          << "Mon 12:00:00"
          << "image_width" << 640 << "image_height" << 480 << "camera_matrix"
          << cv::Mat(cv::Matx33d(500.5, 0, 319.5, 0, 400, 239.5, 0, 0, 1))
          << "distortion_coefficients" << cv::Mat(cv::Vec<double, 5>(-0.2, 0.1, 0, 0, 0));
  storage.release();
  assert_usual(Camera::load(scratch_folder() / "opencv.yml"));
  assert_usual(camera_in("ost.YAML", "\xEF\xBB\xBF" + ros + "distortion_model: plumb_bob\r\n"));
  assert_usual(camera_in("topic.yaml",
                         "header: {seq: 1}\nheight: 480\nwidth: 640\nD: [-0.2, 0.1]\n"
                         "K: [500.5, 0, 319.5, 0, 400, 239.5, 0, 0, 1]\n---\n"));
}

TEST(a_camera_json_is_read_as_people_edit_it) {
  assert_usual(camera_in(
      "Camera.JSON",
      "\xEF\xBB\xBF// the desk's\r\n"
      R"({"Width": 640.0, "HEIGHT": 480, "fx": 5.005e2, "fy": 400, "cx": 319.5, "cy": 239.5,
          "Distortion": [-0.2, 0.1], "table": null, "note": "é"})"));
}

TEST(a_broken_camera_file_is_named_with_the_cause) {
  const auto failure_with = [](const std::string& name, const std::string& text) {
    return failure_of([&] { camera_in(name, text); });
  };
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": 640)"), "a.json: not JSON");
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": 640, "height": 480})"), "'fx' is missing");
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": 0})"), "'width' is out of range");
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": 1, "Width": 2})"), "twice");
  ASSERT_CONTAINS(failure_with("a.yaml", ros + "distortion_model: equidistant"), "no fisheye");
  ASSERT_CONTAINS(failure_with("a.yaml", ros.substr(17)), "a.yaml: needs image_width");
  ASSERT_CONTAINS(failure_with("a.yaml", ros.substr(0, ros.find("distortion"))),
                  "needs distortion");
  const std::string deep = std::string(200000, '[') + std::string(200000, ']');
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": )" + deep + "}"),
                  "'width' is missing or not a number");
  ASSERT_CONTAINS(failure_with("a.yaml", "width: " + deep), "a.yaml: not a camera file");
}

TEST(a_yaml_file_is_not_overwritten_with_json) {
  const Camera camera = camera_in("a.yaml", ros);
  ASSERT_CONTAINS(failure_of([&] { camera.save(scratch_folder() / "a.yaml"); }), "a .json name");
  camera.save(scratch_folder() / "a.json");
  assert_usual(Camera::load(scratch_folder() / "a.json"));
}

}  // namespace tangible::test
