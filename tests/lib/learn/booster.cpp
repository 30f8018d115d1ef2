#include "learn/booster.hpp"

#include "learn/kmeans.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// Positives have both of their first two features above 100; the third is noise.
static Booster corner_problem() {
  Random random(1);
  std::array<cv::Mat1b, 2> classes;
  for (int count = 0; count < 2000; ++count) {
    const cv::Mat1b row =
        (cv::Mat1b(1, 3) << random.below(256), random.below(256), random.below(256));
    classes[row(0) > 100 && row(1) > 100 ? 1 : 0].push_back(row);
  }
  return {classes[1], classes[0], {.feature_share = 10, .shrinkage = 0.5F}, random};
}

TEST(a_shallow_tree_finds_the_corner) {
  const ShallowTree tree = corner_problem().grow_shallow_tree();
  ck_assert_int_eq(tree.splits[0].feature + tree.splits[2].feature, 1);
  ASSERT_NEAR(tree.splits[0].threshold, 100, 2);
  ASSERT_NEAR(tree.splits[2].threshold, 100, 2);
  ck_assert(tree.leaves[3] > 0 && tree.leaves[2] < 0 && tree.leaves[0] < 0);
}

TEST(a_level_tree_finds_the_corner) {
  const LevelTree tree = corner_problem().grow_level_tree();
  const auto value_at = [&](std::array<int, 3> features) {
    return tree.leaf_for([&](Split split) { return features[split.feature] > split.threshold; });
  };
  ck_assert(value_at({200, 200, 50}) > 0 && value_at({200, 50, 50}) < 0 &&
            value_at({50, 200, 50}) < 0);
}

TEST(kmeans_separates_two_groups) {
  const auto clusters = kmeans<2>({{0, 0}, {2, 0}, {10, 10}, {10, 12}}, {{0, 0}, {2, 0}}, 3);
  ck_assert(clusters.labels == std::vector({0, 0, 1, 1}));
  ck_assert(clusters.centres[0] == cv::Vec2f(1, 0) && clusters.centres[1] == cv::Vec2f(10, 11));
}

}  // namespace tangible::test
