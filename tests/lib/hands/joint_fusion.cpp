#include "hands/fuse/hand_fuser.hpp"
#include "lib/hands/posed_skeleton.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// A picture that slides to the left, with the networks' answers made up.
class JointRun {
 public:
  [[nodiscard]] Skeleton truth() const { return posed_skeleton({200.0F - slid_, 160}); }
  [[nodiscard]] NeuralDetection found() const { return {truth().box(), 0.9F, 0.99F, truth()}; }
  [[nodiscard]] NeuralDetection missed() const { return {truth().box()}; }

  HandFuser::Answer step(int slide, const std::vector<NeuralDetection>& seen = {},
                         float cheap_score = 0.9F) {
    slid_ += slide;
    const WorkingImage image = working_image_of(picture_(cv::Rect(slid_, 0, 320, 240)).clone());
    const NeuralDetections detections{seen};
    return fuser_.fuse({{{truth().box(), cheap_score}}},
                       {.time = ++frames_ / 30.0, .detections = &detections, .image = &image},
                       image.size(), {});
  }

 private:
  cv::Mat3b picture_ = texture({480, 240}, 3);
  HandFuser fuser_;
  int slid_ = 0;
  int frames_ = 0;
};

TEST(a_clear_detection_is_reported_at_once_and_its_joints_are_carried) {
  for_each_instruction_set([] {
    JointRun run;
    ck_assert_uint_eq(run.step(0, {run.found()}).hands.list.size(), 1);
    for (int frame = 0; frame < 8; ++frame) {
      const Skeleton carried = *run.step(3).hands.list.at(0).skeleton;
      for (int joint = 0; joint < Skeleton::joint_count; ++joint)
        ck_assert_float_lt(length(carried.joints[joint] - run.truth().joints[joint]), 2);
    }
  });
}

TEST(uncertainty_grows_faster_when_the_hand_moves_or_the_detector_loses_it) {
  const auto uncertainty_after = [](int slide, float cheap_score) {
    JointRun run;
    run.step(0, {run.found()});
    run.step(slide, {}, cheap_score);
    return run.step(slide, {}, cheap_score).feedback.tracks.at(0).uncertainty;
  };
  ck_assert_float_gt(uncertainty_after(4, 0.9F), uncertainty_after(0, 0.9F) + 0.05F);
  ck_assert_float_gt(uncertainty_after(0, 0.01F), uncertainty_after(0, 0.9F) + 0.2F);
}

TEST(a_failed_look_ends_a_track_only_when_nothing_else_supports_it) {
  for (const float cheap_score : {0.99F, 0.01F}) {
    JointRun run;
    run.step(0, {run.found()});
    run.step(0, {run.missed()}, cheap_score);
    run.step(0, {}, cheap_score);
    const auto hands = run.step(0, {}, cheap_score).hands.list;
    ck_assert_uint_eq(hands.size(), cheap_score > 0.5F ? 1 : 0);
  }
}

TEST(a_still_thing_that_only_the_cheap_detector_likes_is_not_reported) {
  JointRun run;
  for (int frame = 0; frame < 30; ++frame) ck_assert(run.step(0, {}, 0.99F).hands.list.empty());
}

}  // namespace tangible::test
