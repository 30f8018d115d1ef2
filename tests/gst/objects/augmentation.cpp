#include <opencv2/core.hpp>

#include "core/files.hpp"
#include "geometry/camera.hpp"
#include "geometry/pose_json.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"

namespace tangible::test {

static std::string scene(int frames, const std::string& properties = "truth=true") {
  return "tracktestsrc pattern=table hands=0 num-buffers=" + std::to_string(frames) + " " +
         properties + " ! video/x-raw,format=RGB,width=800,height=450";
}

static std::string overlaid(const std::string& meshes, const std::string& properties = "") {
  return output_of(scene(1) + " ! trackoverlay meshes=\"" + meshes + "\" " + properties).at(0);
}

TEST(a_mesh_file_is_drawn_where_its_object_is) {
  const auto file = scratch_folder() / "a=flag.ply";
  write_file(file,
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
             "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
             "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
             "-0.02 -0.01 0 255 0 0\n0.02 -0.01 0 255 0 0\n0 0.02 0 255 0 0\n3 0 1 2\n");
  const auto house =
      nlohmann::json::parse(output_of(scene(1) + " ! trackjson").at(0))["objects"][0];
  const cv::Point origin = Camera::assumed({800, 450}).project(pose_of_json(house)->translation());
  std::string bytes = overlaid("house=" + file.string(), "fit-meshes=false");
  const cv::Vec3b colour = cv::Mat(450, 800, CV_8UC3, bytes.data()).at<cv::Vec3b>(origin);
  ck_assert(colour[0] > 100 && colour[1] == 0 && colour[2] == 0);
  ck_assert(bytes != overlaid("house=" + file.string()));
}

TEST(bindings_change_while_playing_and_a_bad_one_is_borne) {
  const std::vector<std::string> bindings{"", "*=@tower", "*=@house; truck=", "*=absent.obj", ""};
  Pipeline pipeline(scene(5) + " ! trackoverlay name=overlay ! fakesink name=output");
  std::vector<std::string> frames;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) {
    frames.push_back(bytes_of(buffer));
    g_object_set(pipeline.element("overlay"), "meshes", bindings[frames.size() % 5].c_str(),
                 nullptr);
  });
  const std::string failure = pipeline.run();
  ck_assert_str_eq(failure.c_str(), "");
  ck_assert(frames[1] != frames[0] && frames[2] != frames[1] && frames[4] == frames[0]);
  ck_assert(frames[2] == overlaid(bindings[2]));
  const std::size_t below_message = frames[2].size() / 8;
  ck_assert(frames[3] != frames[2] &&
            frames[3].substr(below_message) == frames[2].substr(below_message));
}

TEST(a_bad_binding_stops_a_pipeline_that_starts) {
  ASSERT_CONTAINS(failure_of([] { overlaid("house=absent.obj"); }), "absent.obj: No such file");
  ASSERT_CONTAINS(failure_of([] { overlaid("house"); }), "'house' is not LABEL=MESH");
  ASSERT_CONTAINS(failure_of([] { overlaid("house=@castle"); }), "'@castle' is not");
}

TEST(poses_are_also_given_in_the_tables_frame) {
  const auto line_of = [](const std::string& stages) {
    return nlohmann::json::parse(output_of(stages + " ! trackjson").back())["objects"];
  };
  // The house's origin is on the table, so its frame will do as the table's.
  Camera camera = Camera::assumed({800, 450});
  camera.table_to_camera = pose_of_json(line_of(scene(1))[0]);
  const auto file = scratch_folder() / "camera.json";
  camera.save(file);
  const auto objects = line_of(
      scene(8, "") + " ! photracker model=\"" TANGIBLE_TOY_MODEL "\" camera=" + file.string());
  ck_assert_uint_ge(objects.size(), 3);
  for (const auto& object : objects) {
    const Pose pose = pose_of_json(object.at("table")).value();
    ASSERT_NEAR(pose.translation().z(), object["label"] == "pencil" ? 0.01 : 0, 0.005);
    if (object["label"] == "house") ck_assert_float_lt(pose.translation().norm(), 0.005);
  }
}

}  // namespace tangible::test
