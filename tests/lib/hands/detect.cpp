#include <opencv2/imgproc.hpp>

#include "hands/detect/hand_detector.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

static acf::Channels channels_of(const cv::Mat& bgr, int level = 0) {
  acf::Channels channels;
  acf::ChannelComputer().compute(working_image_of(bgr).levels[level], channels);
  return channels;
}

TEST(the_colour_channels_are_luv) {
  const cv::Vec3b colour(60, 120, 200);
  cv::Mat3f luv(1, 1, cv::Vec3f(colour) / 255 + cv::Vec3f::all(0.004F));
  cv::cvtColor(luv, luv, cv::COLOR_LBGR2Luv);
  for_each_instruction_set([&] {
    const acf::Channels channels = channels_of(cv::Mat3b(240, 320, colour));
    ASSERT_NEAR(channels[0][9][9] / 2.55, luv(0)[0], 0.5);
    ASSERT_NEAR((channels[1][9][9] - 90) / 1.7, luv(0)[1], 0.5);
    ASSERT_NEAR((channels[2][9][9] - 110) / 1.28, luv(0)[2], 0.5);
    ASSERT_NEAR(channels[3][9][9], 0, 0.01);
  });
}

TEST(an_edge_falls_in_the_bin_of_its_orientation) {
  for (int bin = 0; bin < 6; ++bin) {
    cv::Mat1b stripes(240, 320);
    const double angle = bin * CV_PI / 6;
    stripes.forEach([&](std::uint8_t& value, const int* at) {
      value = cv::saturate_cast<std::uint8_t>(
          128 + 60 * std::sin((at[1] * std::cos(angle) + at[0] * std::sin(angle)) / 3));
    });
    const acf::Channels channels = channels_of(stripes);
    double all = 0;
    for (int other = 0; other < 6; ++other) all += cv::mean(channels[4 + other].mat())[0];
    ck_assert_double_gt(cv::mean(channels[4 + bin].mat())[0], 0.9 * all);
  }
}

TEST(the_power_law_predicts_the_next_octave) {
  const cv::Mat3b image = HandScene({}).render(0, {320, 240}).rgb;
  const acf::Channels computed = channels_of(image, 1);
  const auto error_with = [&](const acf::PowerLaw& law) {
    acf::ScaledChannels scaled;
    scaled.approximate(channels_of(image), {}, 2, {40, 30}, law);
    double sum = 0;
    for (int y = 0; y < 30; ++y) {
      for (int x = 0; x < 40; ++x) sum += scaled.at(x, y)[3 * scaled.stride()];
    }
    return std::abs(sum - cv::sum(computed[3].mat())[0]);
  };
  ck_assert_double_lt(error_with(shipped_model().cascade.power_law), 0.75 * error_with({}));
}

TEST(the_vector_cascade_equals_walking_each_tree) {
  const acf::Cascade cascade = shipped_model().cascade;
  ck_assert_uint_eq(cascade.trees.size(), 2048);
  cv::Mat3b image;
  cv::cvtColor(HandScene({}).render(0, {320, 240}).rgb, image, cv::COLOR_RGB2BGR);
  acf::ScaledChannels scaled;
  scaled.approximate(channels_of(image, 1), {}, 1.3F, {30, 23}, cascade.power_law);
  const cv::Rect corners(0, 0, 21, 14);

  std::vector<std::pair<cv::Point, int>> wanted;
  std::array<std::uint8_t, acf::feature_count> features{};
  const auto answer = [&](Split split) {
    return features[split.feature] > split.threshold ? 1 : 0;
  };
  for (int index = 0; index < corners.area(); ++index) {
    const cv::Point cell(index % corners.width, index / corners.width);
    acf::read_window(scaled, cell, features);
    int sum = 0;
    bool alive = true;
    for (std::size_t count = 1; alive && count <= cascade.trees.size(); ++count) {
      const ShallowTree& tree = cascade.trees[count - 1];
      const int branch = answer(tree.splits[0]);
      sum += tree.leaves[2 * branch + answer(tree.splits[1 + branch])];
      alive = count % acf::Cascade::trees_per_stage != 0 ||
              sum > cascade.floors[count / acf::Cascade::trees_per_stage - 1];
    }
    if (alive) wanted.emplace_back(cell, sum);
  }
  ck_assert(!wanted.empty());
  for_each_instruction_set([&] {
    std::vector<acf::Hit> hits;
    acf::run_cascade(cascade, scaled, corners, hits);
    ck_assert(std::ranges::equal(hits, wanted, {},
                                 [](const acf::Hit& hit) { return std::pair(hit.cell, hit.sum); }));
  });
}

TEST(suppression_keeps_the_strongest_of_each_place) {
  const auto kept = acf::suppress(
      {{{0, 0, 30, 30}, 5}, {{4, 0, 30, 30}, 9}, {{100, 0, 30, 30}, 7}, {{200, 0, 30, 30}, 1}}, 2);
  ck_assert(kept.size() == 2 && kept[0].sum == 9 && kept[1].sum == 7);
}

/// The figures are what the release that trained it gave.
/// The figures are its release's, whose activations had 12 bits where they now have 8.
TEST(a_model_of_format_version_1_gives_the_same_results) {
  const HandModel model = HandModel::load(TANGIBLE_SOURCE_DIR "/tests/lib/hands/version-1.model");
  const WorkingImage image = working_image_of(desk_picture());
  const Candidate best = HandDetector(model).detect(image, {}).list.at(0);
  ck_assert_float_gt(overlap(best.box, {236.70, 172.36, 40.22, 47.84}), 0.98);
  ASSERT_NEAR(best.score, 0.9980, 0.001);
  ASSERT_NEAR(cv::countNonZero(SkinSegmenter(model.skin).segment(image, nullptr, 0.5)->mask), 1016,
              3);
}

TEST(the_best_candidates_are_the_hands) {
  HandDetector detector(shipped_model());
  for (int seed = 0; seed < 3; ++seed) {
    const HandScene::Shot shot = HandScene({.seed = seed}).render(1, {320, 240});
    for_each_instruction_set([&] {
      const auto found = detector.detect(working_image_of(shot), {}).list;
      ck_assert(found.size() >= 2 && found.size() <= 10);
      ck_assert(std::ranges::is_sorted(found, std::greater(), &Candidate::score));
      for (const Hand& hand : shot.hands)
        ck_assert_float_gt(
            std::max(overlap(hand.box, found[0].box), overlap(hand.box, found[1].box)), 0.6);
    });
  }
}

}  // namespace tangible::test
