#include <opencv2/imgproc.hpp>

#include "hands/particles/shape_filter.hpp"
#include "scene/figure_renderer.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(skin_is_found_in_every_tone) {
  SkinSegmenter segmenter(shipped_model().skin);
  for (const float darkness : {0.0F, 0.35F, 0.7F, 1.0F}) {
    const RenderedFigure hand = render_figure(build_figure({}, {.skin = skin_tone(darkness)}),
                                              {{320, 240}, {160, 160}, 7}, Random(0));
    HandScene::Shot shot{texture({320, 240}, 3) + cv::Scalar(-40, -10, 0), {}};
    composite(hand.image, shot.rgb);
    cv::Mat1b truth;
    cv::resize(hand.skin, truth, {160, 120}, 0, 0, cv::INTER_AREA);
    truth = truth > 127;
    for_each_instruction_set([&] {
      const cv::Mat1b mask = segmenter.segment(working_image_of(shot), nullptr, 0.5)->mask;
      const double f1 =
          2.0 * cv::countNonZero(mask & truth) / (cv::countNonZero(mask) + cv::countNonZero(truth));
      ck_assert_msg(f1 > 0.85, "F1 is %f at darkness %f", f1, darkness);
    });
  }
}

TEST(the_nearest_lighting_picks_the_forest) {
  const WorkingImage dark = working_image_of(cv::Mat3b(240, 320, {20, 20, 20}));
  const WorkingImage bright = working_image_of(cv::Mat3b(240, 320, {240, 240, 240}));
  const auto forest_saying = [](const WorkingImage& image, std::int8_t leaf) {
    LevelTree tree{};
    tree.leaves.fill(leaf);
    return SkinModel::Forest{lighting_of(image), {tree}};
  };
  SkinSegmenter segmenter({{forest_saying(dark, 100), forest_saying(bright, -100)}});
  ck_assert_int_eq(cv::countNonZero(segmenter.segment(dark, nullptr, 0.5)->mask), 160 * 120);
  ck_assert_int_eq(cv::countNonZero(segmenter.segment(bright, nullptr, 0.5)->mask), 0);
}

TEST(only_blobs_under_the_foreground_stay_and_they_stay_whole) {
  cv::Mat1b mask = cv::Mat1b::zeros(40, 40);
  mask(cv::Rect(0, 0, 30, 10)) = 255;
  mask(cv::Rect(0, 20, 30, 10)) = 255;
  cv::Mat1b foreground = cv::Mat1b::zeros(10, 10);
  foreground(6, 1) = 255;
  keep_blobs_under(foreground, mask);
  ck_assert(cv::boundingRect(mask) == cv::Rect(0, 20, 30, 10));
  ck_assert_int_eq(cv::countNonZero(mask), 300);
}

/// A round hand at (160, 80) on an arm from the bottom edge.
static Skin arm_mask(int radius) {
  Skin skin{{}, cv::Mat1b::zeros(120, 160)};
  cv::line(skin.mask, {80, 40}, {100, 130}, 255, radius);
  cv::circle(skin.mask, {80, 40}, radius, 255, cv::FILLED);
  return skin;
}

static MacsHand settled(const Skin& skin, const std::optional<HandFeedback::Focus>& focus = {}) {
  ShapeFilter filter;
  for (int frame = 0; frame < 20; ++frame) filter.update(skin, nullptr, focus, {});
  return filter.update(skin, nullptr, focus, {});
}

TEST(particles_gather_at_the_end_of_the_arm) {
  const MacsHand hand = settled(arm_mask(14));
  ck_assert(hand.visible);
  ck_assert_float_lt(length(centre(hand.box) - Point(160, 80)), 12);
}

TEST(too_little_skin_is_no_visible_hand) {
  const MacsHand speck = settled(arm_mask(2));
  ck_assert(!speck.visible && speck.skin_share > 0);
  ck_assert(!settled({{}, cv::Mat1b::zeros(120, 160)}).visible);
}

TEST(mask_adaption_hides_skin_outside_the_focus) {
  Skin skin = arm_mask(14);
  cv::circle(skin.mask, {20, 90}, 8, 255, cv::FILLED);
  const MacsHand hand = settled(skin, HandFeedback::Focus{{40, 170}, 60});
  ck_assert_float_lt(length(centre(hand.box) - Point(40, 180)), 8);
}

}  // namespace tangible::test
