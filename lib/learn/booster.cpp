#include "learn/booster.hpp"

#include "core/parallel.hpp"
#include "learn/logistic.hpp"

namespace tangible {
namespace {

constexpr int bins = 256;
constexpr float curvature_prior = 5;
/// Samples with a smaller error are drawn by chance and weighted up, which saves most of the work.
constexpr float small_error = 0.1F;

float gain(float gradient, float curvature) {
  return gradient * gradient / (curvature + curvature_prior);
}

}  // namespace

Booster::Booster(const cv::Mat1b& positives, const cv::Mat1b& negatives, Settings settings,
                 Random random)
    : features_(positives.cols, positives.rows + negatives.rows),
      positive_count_(positives.rows),
      settings_(settings),
      random_(random),
      scores_(features_.cols) {
  CV_Assert(!positives.empty() && !negatives.empty());
  cv::transpose(positives, features_.colRange(0, positive_count_));
  cv::transpose(negatives, features_.colRange(positive_count_, features_.cols));
}

ShallowTree Booster::grow_shallow_tree() {
  ShallowTree tree{};
  const Node root = weigh_samples(ShallowTree::units_per_log_odds);
  tree.splits[0] = best_split({&root, 1});
  const auto branches = divide(root, tree.splits[0]);
  for (int branch = 0; branch < 2; ++branch) {
    tree.splits[1 + branch] = best_split({&branches[branch], 1});
    const auto leaves = divide(branches[branch], tree.splits[1 + branch]);
    for (int leaf = 0; leaf < 2; ++leaf) {
      tree.leaves[2 * branch + leaf] =
          static_cast<std::int16_t>(leaf_value(leaves[leaf], ShallowTree::units_per_log_odds));
    }
  }
  for (int sample = 0; sample < features_.cols; ++sample) {
    const int branch = answer(tree.splits[0], sample);
    scores_[sample] += tree.leaves[2 * branch + answer(tree.splits[1 + branch], sample)];
  }
  return tree;
}

LevelTree Booster::grow_level_tree() {
  LevelTree tree{};
  std::vector<Node> nodes{weigh_samples(LevelTree::units_per_log_odds)};
  for (Split& split : tree.splits) {
    split = best_split(nodes);
    const std::size_t count = nodes.size();
    nodes.resize(2 * count);
    for (std::size_t index = 0; index < count; ++index) {
      auto halves = divide(nodes[index], split);
      nodes[index] = std::move(halves[0]);
      nodes[index + count] = std::move(halves[1]);
    }
  }
  for (std::size_t leaf = 0; leaf < nodes.size(); ++leaf) {
    tree.leaves[leaf] =
        static_cast<std::int8_t>(leaf_value(nodes[leaf], LevelTree::units_per_log_odds));
  }
  for (int sample = 0; sample < features_.cols; ++sample) {
    scores_[sample] += tree.leaf_for([&](Split split) { return answer(split, sample) == 1; });
  }
  return tree;
}

Booster::Node Booster::weigh_samples(float units_per_log_odds) {
  const float negative_weight =
      settings_.negative_odds * positive_count_ / (features_.cols - positive_count_);
  Node node;
  for (int index = 0; index < features_.cols; ++index) {
    const bool positive = index < positive_count_;
    const float probability = probability_of(scores_[index] / units_per_log_odds);
    const float error = (positive ? 1.0F : 0.0F) - probability;
    const float kept = std::min(1.0F, std::abs(error) / small_error);
    if (!random_.chance(kept)) continue;
    const float weight = (positive ? 1 : negative_weight) / kept;
    node.push_back({index, {weight * error, weight * probability * (1 - probability)}});
  }
  return node;
}

Split Booster::best_split(std::span<const Node> nodes) {
  struct Trial {
    Split split;
    float gain;
  };
  std::vector<Trial> trials(std::max(1, cvRound(settings_.feature_share * features_.rows)));
  for (Trial& trial : trials)
    trial.split.feature = static_cast<std::int16_t>(random_.below(features_.rows));

  parallel_for(trials.size(), [&](int index) {
    Trial& trial = trials[index];
    const std::uint8_t* values = features_[trial.split.feature];
    std::array<float, bins> gains{};
    for (const Node& node : nodes) {
      std::array<Slope, bins> below{};
      for (const Sample& sample : node) below[values[sample.index]] += sample.slope;
      for (int bin = 1; bin < bins; ++bin) below[bin] += below[bin - 1];
      const Slope all = below.back();
      for (int bin = 0; bin < bins; ++bin) {
        gains[bin] +=
            gain(below[bin].gradient, below[bin].curvature) +
            gain(all.gradient - below[bin].gradient, all.curvature - below[bin].curvature);
      }
    }
    const auto* best = std::ranges::max_element(gains);
    trial.split.threshold = static_cast<std::int16_t>(best - gains.begin());
    trial.gain = *best;
  });
  return std::ranges::max_element(trials, {}, &Trial::gain)->split;
}

std::array<Booster::Node, 2> Booster::divide(const Node& node, Split split) const {
  std::array<Node, 2> halves;
  for (Node& half : halves) half.reserve(node.size());
  for (const Sample& sample : node) halves[answer(split, sample.index)].push_back(sample);
  return halves;
}

int Booster::leaf_value(const Node& node, float units_per_log_odds) const {
  Slope sum;
  for (const Sample& sample : node) sum += sample.slope;
  const float step = settings_.shrinkage * sum.gradient / (sum.curvature + curvature_prior);
  return std::clamp(cvRound(step * units_per_log_odds), -127, 127);
}

}  // namespace tangible
