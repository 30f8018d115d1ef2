#include "train/train_cascade.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "detect/scanner.hpp"
#include "learn/booster.hpp"
#include "learn/logistic.hpp"
#include "train/samples.hpp"

namespace tangible {
namespace {

using namespace acf;

constexpr int negatives_per_scene = 25;
constexpr Booster::Settings boosting{.feature_share = 1.0F / 16, .shrinkage = 0.3F};

struct Workspace {
  FrameReader reader;
  WorkingImage image;
  ChannelComputer computer;
  Channels channels;
  ScaledChannels scaled;
  Scanner scanner;

  void read(const cv::Mat3b& rgb) { reader.read(view_of_rgb(rgb), rgb.size(), image); }
};

Workspace& workspace() {
  thread_local Workspace space;
  return space;
}

/// Compares the channels' means one octave apart.
PowerLaw fit_power_law(const Corpus& corpus) {
  constexpr int scenes = 100;
  std::array<std::array<double, channel_count>, 2> means{};
  Workspace& space = workspace();
  for (int index = 0; index < scenes; ++index) {
    Random random(4, index);
    space.read(random_scene(corpus, random).image);
    for (int level = 0; level < 2; ++level) {
      space.computer.compute(space.image.levels[level], space.channels);
      for (int c = 0; c < channel_count; ++c)
        means[level][c] += cv::mean(space.channels[c].mat())[0];
    }
  }
  PowerLaw law{};
  for (int c = 0; c < channel_count; ++c)
    law[c] = static_cast<float>(std::log2((means[1][c] + 1) / (means[0][c] + 1)));
  return law;
}

/// The features of a target, taken through an approximated scale as the scanner would.
cv::Mat1b target_window(const Corpus& corpus, const PowerLaw& law, Random random) {
  constexpr int patch_side = 72;
  const float step = std::exp2(random.uniform(-0.5F, 0.45F));
  const Sample patch = target_patch(corpus, {patch_side, base_side * step}, {0.04F, 0.1F}, random);
  Workspace& space = workspace();
  space.reader.read(view_of_rgb(patch.image), patch.image.size(), space.image.levels[0]);
  space.computer.compute(space.image.levels[0], space.channels);
  const float corner = (static_cast<float>(patch_side) / cell_side - window_cells * step) / 2;
  space.scaled.approximate(space.channels, {corner, corner}, step, {window_cells, window_cells},
                           law);
  cv::Mat1b features(1, feature_count);
  read_window(space.scaled, {}, {features[0], feature_count});
  return features;
}

/// A random choice of the windows in a scene that pass the cascade but hold no target.
cv::Mat1b false_windows(const Cascade& cascade, const Sample& scene, Random& random) {
  Workspace& space = workspace();
  space.read(scene.image);
  std::vector<int> scales = scales_for(scene.image.size(), base_side);
  std::erase_if(scales, [phase = random.below(3)](int scale) { return scale % 3 != phase; });
  cv::Mat1b windows(negatives_per_scene, feature_count);
  int seen = 0;
  space.scanner.scan(cascade, space.image, scales,
                     [&](const ScaledChannels& channels, auto hits, auto detections) {
                       for (std::size_t index = 0; index < hits.size(); ++index) {
                         const int slot =
                             seen < negatives_per_scene ? seen : random.below(seen + 1);
                         if (!misses_all(detections[index].box, scene.boxes)) continue;
                         if (slot < negatives_per_scene)
                           read_window(channels, hits[index].cell, {windows[slot], feature_count});
                         ++seen;
                       }
                     });
  return windows.rowRange(0, std::min(seen, negatives_per_scene));
}

cv::Mat1b stacked(const std::vector<cv::Mat1b>& blocks) {
  cv::Mat1b rows;
  for (const cv::Mat1b& block : blocks) rows.push_back(block);
  return rows;
}

/// Grows the trees, and sets each stage's floor just under nearly all targets that got that far.
void grow(Cascade& cascade, Booster& booster, int tree_count, double stage_loss,
          const std::function<void(double)>& report) {
  cascade.trees.clear();
  cascade.floors.clear();
  std::vector<int> alive(booster.positive_scores().size());
  std::iota(alive.begin(), alive.end(), 0);
  const auto score = [&](int index) { return booster.positive_scores()[index]; };
  for (int stage = 1; stage <= tree_count / Cascade::trees_per_stage; ++stage) {
    for (int tree = 0; tree < Cascade::trees_per_stage; ++tree)
      cascade.trees.push_back(booster.grow_shallow_tree());
    const auto weakest_kept =
        alive.begin() + cvRound(static_cast<double>(alive.size()) * stage_loss / stage);
    std::ranges::nth_element(alive, weakest_kept, {}, score);
    cascade.floors.push_back(cv::saturate_cast<std::int16_t>(score(*weakest_kept) - 1));
    alive.erase(alive.begin(), weakest_kept);
    report(static_cast<double>(cascade.trees.size()) / tree_count);
  }
}

/// Fits the probability of a detection by logistic regression, on fresh scenes.
void calibrate(Cascade& cascade, const Corpus& corpus, int scene_count, const Progress& progress) {
  const auto scenes = parallel_map(
      scene_count,
      [&](int index) {
        Random random(7, index);
        const Sample scene = random_scene(corpus, random);
        Workspace& space = workspace();
        space.read(scene.image);
        std::vector<std::pair<int, bool>> outcomes;
        const auto scales = scales_for(scene.image.size(), base_side);
        for (const Detection& found :
             suppress(space.scanner.scan(cascade, space.image, scales), 10)) {
          outcomes.emplace_back(found.sum, !misses_all(found.box, scene.boxes));
        }
        return outcomes;
      },
      [&](double done) { progress("Calibrating scores", done); });
  cv::Vec2d fit;
  for (int round = 0; round < 20; ++round) {
    cv::Matx22d curvature = cv::Matx22d::eye();  // a prior, for sets that are too small to decide
    cv::Vec2d slope = cv::Vec2d(0.5, 0) - fit;
    for (const auto& outcomes : scenes) {
      for (const auto& [sum, right] : outcomes) {
        const cv::Vec2d input(sum / ShallowTree::units_per_log_odds, 1);
        const double probability = probability_of(static_cast<float>(fit.dot(input)));
        slope += input * ((right ? 1 : 0) - probability);
        curvature += input * input.t() * (probability * (1 - probability));
      }
    }
    fit += 0.5 * curvature.solve(slope, cv::DECOMP_CHOLESKY);
  }
  cascade.log_odds_slope =
      static_cast<float>(std::max(fit[0], 0.05) / ShallowTree::units_per_log_odds);
  cascade.log_odds_offset = static_cast<float>(fit[1]);
}

}  // namespace

Cascade train_cascade(const Corpus& corpus, const CascadePlan& plan, double effort,
                      const Progress& progress) {
  Cascade cascade;
  cascade.power_law = fit_power_law(corpus);
  const cv::Mat1b positives = stacked(parallel_map(
      scaled_count(60000, effort, 4000),
      [&](int index) { return target_window(corpus, cascade.power_law, Random(5, index)); },
      [&](double done) { progress("Sampling targets", done); }));

  // With no trees yet every window passes, so the first round's negatives are random ones.
  cv::Mat1b negatives;
  for (const int tree_count : plan.trees_by_round) {
    const std::string name = std::to_string(tree_count) + " trees";
    negatives.push_back(stacked(parallel_map(
        scaled_count(1800, effort, 20),
        [&](int index) {
          Random random(tree_count, index);
          return false_windows(cascade, random_scene(corpus, random), random);
        },
        [&](double done) { progress("Finding negatives for " + name, done); })));
    Booster booster(positives, negatives, boosting, Random(6, tree_count));
    grow(cascade, booster, tree_count, plan.stage_loss,
         [&](double done) { progress("Growing " + name, done); });
  }
  calibrate(cascade, corpus, scaled_count(600, effort, 20), progress);
  return cascade;
}

}  // namespace tangible
