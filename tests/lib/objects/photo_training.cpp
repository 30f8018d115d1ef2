#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/files.hpp"
#include "objects/pose/pose_estimator.hpp"
#include "objects/scene/table_scene.hpp"
#include "objects/scene/toys.hpp"
#include "objects/train/edit_model.hpp"
#include "objects/train/view_scores.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(whole_frames_teach_the_papers_network_identity_rotation_and_position) {
  const auto folder = scratch_folder();
  std::vector<KnownObject> toys = make_toys();
  toys.resize(2);
  const TableScene scene(toys, 0, false);
  const cv::Size size(320, 180);
  std::string rows = "file,label,qx,qy,qz,qw,x,y,w,h,tx,ty,tz\n";
  for (int frame = 0; frame < 80; ++frame) {
    const TableScene::Shot shot = scene.render(2 + 0.05 * frame, size);
    cv::Mat bgr;
    cv::cvtColor(shot.rgb, bgr, cv::COLOR_RGB2BGR);
    cv::imwrite(folder / (std::to_string(frame) + ".png"), bgr);
    for (const PlacedObject& placed : shot.placed) {
      const Eigen::Quaternionf q(placed.mesh_to_camera.linear());
      const Box box = outline_box(*placed.object, placed.mesh_to_camera, shot.camera);
      const Vector3 t = placed.mesh_to_camera.translation();
      rows += cv::format("%d.png,%s,%f,%f,%f,%f,%f,%f,%f,%f,%f,%f,%f\n", frame,
                         placed.object->label.c_str(), q.x(), q.y(), q.z(), q.w(), box.x, box.y,
                         box.width, box.height, t.x(), t.y(), t.z());
    }
  }
  write_file(folder / "views.csv", rows);
  const Camera camera = Camera::assumed(size);
  write_file(
      folder / "camera.json",
      cv::format(R"({"width": 320, "height": 180, "fx": %f, "fy": %f, "cx": 159.5, "cy": 89.5})",
                 camera.focal.x, camera.focal.y));

  const TrainedObjects trained = train_objects(
      {{}, {ViewsTable::read(folder / "views.csv")}, ObjectTraining::Features::wavelet, 0.1},
      [](auto, auto) {});
  ck_assert_uint_eq(trained.held_back.size(), 8);
  trained.model->save(folder / "photos.pho");
  const auto model = std::make_shared<const ObjectModel>(ObjectModel::load(folder / "photos.pho"));
  const ViewScores scores = score_table(model, folder / "views.csv");
  ck_assert_double_gt(scores.recognition(), 0.98);
  ck_assert_double_lt(scores.mean_degrees(), 12);

  const TableScene::Shot unseen = scene.render(4.025, size);
  const PlacedObject& truth = unseen.placed[1];
  const FrameView frame = view_of_rgb(unseen.rgb);
  const ObjectCandidates offered{
      model, {{1, 1, outline_box(*truth.object, truth.mesh_to_camera, camera)}}};
  const auto found =
      PoseEstimator(model).update({&frame, &camera, size, 0, nullptr, &offered}, {}).objects.list;
  ck_assert(found.size() == 1 && found[0].label == "truck" && found[0].has_translation);
  ck_assert_float_lt(
      (found[0].mesh_to_camera.translation() - truth.mesh_to_camera.translation()).norm(), 0.03);

  // The model's own photos train it again, beside a new object.
  ObjectTraining more{{make_toys()[2]}, {}, {}, 0.1};
  carry_over(*model, more);
  const auto grown = train_objects(more, [](auto, auto) {}).model;
  ck_assert(grown->objects.size() == 3 && grown->objects[2].label == "tower");
  ck_assert(grown->objects[0].photos.at(0).jpeg == model->objects[0].photos.at(0).jpeg);
  const ViewScores kept = score_table(grown, folder / "views.csv");
  ck_assert_double_gt(kept.recognition(), 0.95);
  ck_assert_double_lt(kept.mean_degrees(), 20);
}

}  // namespace tangible::test
