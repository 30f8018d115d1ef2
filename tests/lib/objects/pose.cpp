#include <opencv2/imgproc.hpp>

#include "objects/pose/acquire.hpp"
#include "objects/scene/table_scene.hpp"
#include "objects/scene/toys.hpp"
#include "support/images.hpp"
#include "support/test.hpp"
#include "train/augment.hpp"

namespace tangible::test {

static Pose disturbed(const PlacedObject& placed, float degrees, float metres) {
  Twist twist;
  twist << Vector3(1, -1, 1).normalized() * degrees * degree, Vector3(0.3F, 0.3F, 1) * metres;
  return moved_by(twist, placed.mesh_to_camera, placed.object->shape.middle);
}

static void assert_close(const PlacedObject& truth, const Pose& found, double degrees,
                         double metres) {
  ck_assert_double_lt(
      truth.object->angle_apart(found.linear(), truth.mesh_to_camera.linear()) / degree, degrees);
  ck_assert_double_lt((found.translation() - truth.mesh_to_camera.translation()).norm(), metres);
}

TEST(a_rough_pose_is_refined) {
  const TableScene scene(make_toys(), 1, false);
  const TableScene::Shot shot = scene.render(0, {960, 540});
  const FrameView frame = view_of_rgb(shot.rgb);
  Aligner aligner;
  aligner.look_at(frame, shot.camera);
  for (const PlacedObject& truth : std::span(shot.placed).first(3)) {
    const ScoredPose acquired = acquire(*truth.object, disturbed(truth, 10, 0.02F), {}, aligner);
    assert_close(truth, acquired.fit.estimate.pose, 4, 0.008);
    ck_assert_float_gt(acquired.log_odds, least_log_odds_to_find);
  }
  // Another object's mesh fits there much worse.
  ck_assert_float_lt(
      acquire(*shot.placed[0].object, shot.placed[1].mesh_to_camera, {}, aligner).log_odds, -2);
}

TEST(a_keyframe_gives_a_plain_mesh_the_colours_of_the_video) {
  const TableScene scene(make_toys(), 1, false);
  const TableScene::Shot shot = scene.render(0, {960, 540});
  const FrameView frame = view_of_rgb(shot.rgb);
  const PlacedObject& truth = shot.placed[1];
  KnownObject plain = *truth.object;
  for (Mesh::Vertex& vertex : plain.mesh.vertices) vertex.colour = {180, 180, 180};
  Aligner aligner;
  aligner.look_at(frame, shot.camera);
  const ScoredPose bare = acquire(plain, truth.mesh_to_camera, {}, aligner);
  const ScoredPose painted =
      acquire(plain, bare.fit.estimate.pose,
              {.keyframe = Keyframe(bare.rendering.drawn.image, aligner.comparer())}, aligner);
  assert_close({&plain, bare.fit.estimate.pose}, painted.fit.estimate.pose, 4, 0.02);
  ck_assert_float_gt(painted.evidence.features[Evidence::search_match],
                     bare.evidence.features[Evidence::search_match] + 0.5F);
}

TEST(lens_distortion_is_honoured) {
  const TableScene scene(make_toys(), 1, false);
  const TableScene::Shot shot = scene.render(0, {960, 540});
  Camera lens = shot.camera;
  lens.distorts = true;
  lens.distortion[0] = -0.4F;
  cv::Mat2f sources(shot.rgb.size());
  sources.forEach([&](cv::Vec2f& source, const int* at) {
    source =
        shot.camera.project(lens.ray_through({at[1] + 0.5F, at[0] + 0.5F})) - Point(0.5F, 0.5F);
  });
  cv::Mat3b bent;
  cv::remap(shot.rgb, bent, sources, {}, cv::INTER_LINEAR);
  const FrameView frame = view_of_rgb(bent);
  Aligner aligner;
  aligner.look_at(frame, lens);
  const PlacedObject& truth = shot.placed[0];
  assert_close(truth,
               acquire(*truth.object, disturbed(truth, 5, 0.01F), {}, aligner).fit.estimate.pose, 2,
               0.008);
}

TEST(the_table_is_learned_despite_an_object_in_the_air) {
  const TableScene scene(make_toys(), 2, false);
  const TableScene::Shot shot = scene.render(0, {320, 180});
  TableLearner learner;
  learner.add(*shot.placed[0].object, disturbed(shot.placed[0], 30, -0.1F));
  learner.update();
  ck_assert(!learner.plane());
  for (const PlacedObject& placed : std::span(shot.placed).subspan(1))
    learner.add(*placed.object, placed.mesh_to_camera);
  ck_assert(learner.update() && learner.plane());
  const Pose& lying = shot.placed[1].mesh_to_camera;
  ck_assert_float_lt(angle_between(learner.plane()->normal, lying.linear().col(2)), 0.1F * degree);
  ASSERT_NEAR(learner.plane()->height_of(lying.translation()), 0, 5e-4);
}

TEST(a_pointer_points_at_the_nearest_object_within_reach) {
  const std::vector<KnownObject> toys = make_toys();
  const auto target_with = [&](const Vector3& house, const Vector3& truck) {
    const std::array<PlacedObject, 3> placed{
        {{&toys[3], pose_of(Matrix3::Identity(), {0, 0, 1.02F}), 1},
         {&toys[0], pose_of(Matrix3::Identity(), house), 2},
         {&toys[1], pose_of(Matrix3::Identity(), truck), 3}}};
    const auto pointing =
        describe_objects(placed, Camera::assumed({640, 480}), {320, 240}, usual_pointer_reach)
            .pointing;
    return pointing.empty() ? 0 : pointing[0].target_id;
  };
  ck_assert_int_eq(target_with({0.4F, 0, 1}, {0.2F, 0, 1}), 3);
  ck_assert_int_eq(target_with({0.4F, 0, 1}, {0.2F, 0.04F, 1}), 2);
  ck_assert_int_eq(target_with({0.6F, 0, 1}, {-0.2F, 0, 1}), 0);
}

}  // namespace tangible::test
