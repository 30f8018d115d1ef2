#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "learn/boosted_trees.hpp"

namespace tangible {

/// Grows trees one by one, each a Newton step on the logistic loss, over 256 bins a feature.
class Booster {
 public:
  struct Settings {
    float feature_share;  ///< of the features, tried at each node
    float shrinkage;
    float negative_odds = 1;  ///< the negatives' total weight over the positives'
  };

  /// Both matrices have a row of features per sample.
  Booster(const cv::Mat1b& positives, const cv::Mat1b& negatives, Settings settings, Random random);

  ShallowTree grow_shallow_tree();
  LevelTree grow_level_tree();

  /// The sum of the trees so far, in leaf units, for each positive.
  [[nodiscard]] std::span<const int> positive_scores() const {
    return std::span(scores_).first(positive_count_);
  }

 private:
  struct Slope {
    Slope& operator+=(Slope other) {
      gradient += other.gradient;
      curvature += other.curvature;
      return *this;
    }
    float gradient = 0;
    float curvature = 0;
  };
  struct Sample {
    int index;
    Slope slope;
  };
  using Node = std::vector<Sample>;

  Node weigh_samples(float units_per_log_odds);
  /// The one split that gains most when applied to all of `nodes`.
  Split best_split(std::span<const Node> nodes);
  [[nodiscard]] std::array<Node, 2> divide(const Node& node, Split split) const;
  [[nodiscard]] int leaf_value(const Node& node, float units_per_log_odds) const;
  [[nodiscard]] int answer(Split split, int sample) const {
    return features_(split.feature, sample) > split.threshold ? 1 : 0;
  }

  cv::Mat1b features_;  ///< a row per feature
  int positive_count_;
  Settings settings_;
  Random random_;
  std::vector<int> scores_;
};

}  // namespace tangible
