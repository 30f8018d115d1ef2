#include <opencv2/imgproc.hpp>

#include "hands/motion/motion_segmenter.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// A textured square before a panning background. Both positions are in analysis coordinates.
static WorkingImage frame_with(Point pan, Point square) {
  static const cv::Mat3b background = texture({800, 700}, 1);
  static const cv::Mat3b patch = texture({128, 128}, 2) + cv::Scalar(-50, 0, 70);
  const cv::Mat3b frame =
      background(cv::Rect(cv::Point(100, 100) - cv::Point(pan * 2), cv::Size(640, 480))).clone();
  patch.copyTo(frame(cv::Rect(cv::Point(square * 2), patch.size())));
  return working_image_of(frame);
}

static double share_under(const cv::Mat1b& mask, const Box& box) {
  return cv::mean(mask(cells_under(box, FlowField::cell_side, mask.size())))[0] / 255;
}

TEST(flow_finds_small_and_large_shifts) {
  for (const Point shift : {Point(0.5F, -1), Point(-13.5F, 8)}) {
    for_each_instruction_set([&] {
      OpticalFlow estimator;
      FlowField flow;
      estimator.estimate(frame_with({}, {100, 100}), flow);
      ck_assert_double_eq(cv::norm(flow.shift), 0);
      estimator.estimate(frame_with(shift, Point(100, 100) + shift), flow);
      const cv::Mat inner = flow.shift(cv::Rect(4, 4, 32, 22)) - cv::Scalar(shift.x, shift.y);
      ck_assert_double_lt(cv::norm(inner, cv::NORM_L1) / static_cast<double>(inner.total()), 0.3);
    });
  }
}

TEST(the_cameras_own_motion_is_no_foreground) {
  MotionSegmenter segmenter;
  segmenter.segment(frame_with({}, {100, 100}), 0.03F);
  const auto motion = segmenter.segment(frame_with({4, -2}, {104, 98}), 0.03F);
  ck_assert_int_eq(cv::countNonZero(motion->foreground), 0);
  ck_assert_double_lt(cv::norm(motion->camera * cv::Vec3f(160, 120, 1) - cv::Vec2f(4, -2)), 0.2);
}

TEST(the_foreground_is_warped_to_the_current_frame) {
  MotionSegmenter segmenter;
  segmenter.segment(frame_with({}, {104, 96}), 0.03F);
  const auto motion = segmenter.segment(frame_with({-3, 0}, {120, 96}), 0.03F);
  const cv::Moments mass = cv::moments(motion->foreground, true);
  ASSERT_NEAR(mass.m00, 8 * 8, 24);
  ASSERT_NEAR((mass.m10 / mass.m00 + 0.5) * FlowField::cell_side, 120 + 32,
              8);  // unwarped, it would be 16 off
}

TEST(a_resting_segment_is_held_until_it_looks_different) {
  MotionSegmenter segmenter;
  for (int frame = 0; frame <= 20; ++frame)
    segmenter.segment(frame_with({}, {40.0F + 4 * frame, 96}), 0.04F);
  const WorkingImage resting = frame_with({}, {120, 96});
  std::shared_ptr<const Motion> motion;
  for (int frame = 0; frame < 200; ++frame) motion = segmenter.segment(resting, 0.04F);
  ck_assert_int_eq(cv::countNonZero(motion->moving), 0);
  ck_assert_double_gt(share_under(motion->foreground, {128, 104, 48, 48}), 0.85);

  const WorkingImage gone = frame_with({}, {0, 0});
  for (int frame = 0; frame < 20; ++frame) motion = segmenter.segment(gone, 0.04F);
  ck_assert_double_lt(share_under(motion->foreground, {128, 104, 48, 48}), 0.05);
}

}  // namespace tangible::test
