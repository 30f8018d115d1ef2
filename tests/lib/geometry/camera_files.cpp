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
  for (const char* name : {"opencv.yml", "opencv.xml"}) {
    cv::FileStorage storage(scratch_folder() / name, cv::FileStorage::WRITE);
    storage << "calibration_time"
            << "Mon 12:00:00"
            << "image_width" << 640 << "image_height" << 480 << "camera_matrix"
            << cv::Mat(cv::Matx33d(500.5, 0, 319.5, 0, 400, 239.5, 0, 0, 1))
            << "distortion_coefficients" << cv::Mat(cv::Vec<double, 5>(-0.2, 0.1, 0, 0, 0));
    storage.release();
    assert_usual(Camera::load(scratch_folder() / name));
  }
  assert_usual(camera_in("ost.YAML", "\xEF\xBB\xBF" + ros + "distortion_model: plumb_bob\r\n"));
  assert_usual(camera_in("topic.yaml",
                         "header: {seq: 1}\nheight: 480\nwidth: 640\nD: [-0.2, 0.1]\n"
                         "K: [500.5, 0, 319.5, 0, 400, 239.5, 0, 0, 1]\n---\n"));
}

TEST(other_tools_spellings_give_the_same_camera) {
  const std::string size = R"({"width": 640, "height": 480, )";
  const std::string lens = size + R"("fx": 500.5, "fy": 400, )";
  for (
      const std::string& text :
      {lens + R"("cx": 319.5, "cy": 239.5, "distCoeffs": [[-0.2, 0.1]], "rms": 0.3, "_x": 1})",
       lens + R"("cx": 319.5, "cy": 239.5, "k1": -0.2, "k2": 0.1})",
       lens +
           R"("ppx": 319.5, "ppy": 239.5, "model": "distortion.brown_conrady", "coeffs": [-0.2, 0.1]})",
       size +
           R"("intrinsic_matrix": [500.5, 0, 0, 0, 400, 0, 319.5, 239.5, 1], "D": [-0.2, 0.1]})"})
    assert_usual(camera_in("a.json", text));
  assert_usual(
      camera_in("kalibr.yaml",
                "cam0: {camera_model: pinhole, distortion_model: radtan, resolution: [640, 480],\n"
                "  distortion_coeffs: [-0.2, 0.1, 0, 0], intrinsics: [500.5, 400, 319.5, 239.5]}"));
}

TEST(a_fisheye_is_read_saved_and_projects_by_the_angle) {
  camera_in("a.yaml", ros + "distortion_model: equidistant").save(scratch_folder() / "a.json");
  const Camera camera = Camera::load(scratch_folder() / "a.json");
  const Vector3 ray(std::sin(1.2F), 0, std::cos(1.2F));
  ASSERT_NEAR(camera.project(ray).x, 320 + 500.5 * 1.2 * (1 - 0.2 * 1.44 + 0.1 * 1.44 * 1.44),
              0.01);
  ck_assert_float_lt((camera.ray_through(camera.project(ray)) - ray).norm(), 1e-4);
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
  ASSERT_CONTAINS(failure_with("a.yaml", ros + "distortion_model: omni"), "is not supported");
  ASSERT_CONTAINS(failure_with("a.yaml", ros.substr(17)), "a.yaml: 'width' is missing");
  ASSERT_CONTAINS(failure_with("a.yaml", ros + "radial: [0.1]"), "has 'radial', which is unknown");
  ASSERT_CONTAINS(failure_with("a.yaml", ros + "k1: 0.3"), "two values for 'k1'");
  ASSERT_CONTAINS(failure_with("a.yaml", ros + "fx: 900"), "two values for 'fx'");
  ASSERT_CONTAINS(failure_with("cam_K.txt", "500 0 320"), R"(as {"width": 1280)");
  const std::string deep = std::string(200000, '[') + std::string(200000, ']');
  ASSERT_CONTAINS(failure_with("a.json", R"({"width": )" + deep + "}"), "nested too deeply");
  ASSERT_CONTAINS(failure_with("a.yaml", "width: " + deep), "a.yaml: cannot be read");
}

TEST(a_yaml_file_is_not_overwritten_with_json) {
  const Camera camera = camera_in("a.yaml", ros);
  ASSERT_CONTAINS(failure_of([&] { camera.save(scratch_folder() / "a.yaml"); }), "a .json name");
  camera.save(scratch_folder() / "a.json");
  assert_usual(Camera::load(scratch_folder() / "a.json"));
}

}  // namespace tangible::test
