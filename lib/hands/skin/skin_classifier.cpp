#include "hands/skin/skin_classifier.hpp"

#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hands/skin/skin_classifier.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

void sum_trees(std::span<const LevelTree> trees, const Plane<std::uint8_t>& features,
               std::int16_t* HWY_RESTRICT sums) {
  const int width = features.width();
  const std::uint8_t* first_row = features[0];
  const std::ptrdiff_t stride = features.stride();
#if HWY_TARGET == HWY_SCALAR
  for (int x = 0; x < width; ++x) {
    int sum = 0;
    for (const LevelTree& tree : trees) {
      sum += tree.leaf_for(
          [&](Split split) { return first_row[split.feature * stride + x] > split.threshold; });
    }
    sums[x] = static_cast<std::int16_t>(sum);
  }
#else
  const hn::CappedTag<std::uint8_t, 32> bytes;
  const hn::RebindToSigned<decltype(bytes)> levels;
  const hn::Repartition<std::int16_t, decltype(bytes)> words;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(decltype(bytes)()));
  constexpr int strip = 5;  // vectors whose sums fit in registers; also those of a usual row
  constexpr int bias = 128;
  const auto flipped = [&](const auto& values) HWY_ATTR {
    return hn::BitCast(levels, values) ^ hn::Set(levels, -bias);
  };

  for (int left = 0; left < width; left += strip * lanes) {
    const int count = std::min(strip, cv::divUp(width - left, lanes));
    // Only signed bytes compare in one step.
    std::array<std::array<hn::Vec<decltype(levels)>, strip>, SkinFeatures::count> values;
    for (int feature = 0; feature < SkinFeatures::count; ++feature) {
      for (int v = 0; v < strip; ++v)
        values[feature][v] = flipped(
            hn::LoadU(bytes, first_row + feature * stride + left + std::min(v, count - 1) * lanes));
    }
    // Two pixels' leaves are added as one word, and the upper one's again, to part them later.
    std::array<hn::Vec<decltype(words)>, strip> both;
    std::array<hn::Vec<decltype(words)>, strip> upper;
    both.fill(hn::Zero(words));
    upper.fill(hn::Zero(words));
    for (const LevelTree& tree : trees) {
      std::array<hn::Vec<decltype(levels)>, strip> index;
      index.fill(hn::Zero(levels));
#pragma GCC unroll 4
      for (int level = LevelTree::depth - 1; level >= 0; --level) {
        const Split split = tree.splits[level];
        const auto threshold = hn::Set(levels, static_cast<std::int8_t>(split.threshold - bias));
#pragma GCC unroll 5
        for (int v = 0; v < strip; ++v)  // a "yes" is -1
          index[v] =
              index[v] + index[v] - hn::VecFromMask(levels, values[split.feature][v] > threshold);
      }
      const auto table = flipped(hn::LoadDup128(levels, tree.leaves.data()));
#pragma GCC unroll 5
      for (int v = 0; v < strip; ++v) {
        const auto leaves = hn::BitCast(words, hn::TableLookupBytes(table, index[v]));
        both[v] += leaves;
        upper[v] += hn::BitCast(
            words, hn::ShiftRight<8>(hn::BitCast(hn::RebindToUnsigned<decltype(words)>(), leaves)));
      }
    }
    const auto biases = hn::Set(words, static_cast<std::int16_t>(bias * trees.size()));
    for (int v = 0; v < count; ++v)
      hn::StoreInterleaved2(both[v] - hn::ShiftLeft<8>(upper[v]) - biases, upper[v] - biases, words,
                            sums + left + v * lanes);
  }
#endif
}

void blend_to_probability(Plane<std::int16_t>& sums, float second_weight,
                          std::uint8_t* HWY_RESTRICT target) {
  for (int x = 0; x < sums.width(); x += float_lanes) {
    const Floats first = load(sums[0] + x);
    const Floats sum = hn::MulAdd(load(sums[1] + x) - first, splat(second_weight), first);
    // (1 + t / 2 + t * t / 8) squared is near enough to exp(t) for a byte.
    const Floats t = hn::Abs(sum) * splat(1 / LevelTree::units_per_log_odds);
    const Floats root = hn::MulAdd(hn::MulAdd(t, splat(0.125F), splat(0.5F)), t, splat(1));
    const Floats lesser = splat(255) / hn::MulAdd(root, root, splat(1));
    store(hn::IfThenElse(sum > splat(0), splat(255) - lesser, lesser), target + x);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(sum_trees);
HWY_EXPORT(blend_to_probability);

SkinModel SkinModel::load(const ModelFile& file) {
  const auto lightings = file.get_floats("skin.lightings");
  file.require(lightings.size() % Lighting::rows == 0, "skin.lightings");
  SkinModel model;
  for (std::size_t index = 0; index < lightings.size() / Lighting::rows; ++index) {
    const std::string name = "skin.forest." + std::to_string(index);
    auto trees = file.get<LevelTree>(name);
    file.require(trees.size() <= max_trees, name);
    for (const LevelTree& tree : trees)
      file.require(asks_only_below(tree, SkinFeatures::count), name);
    model.forests.push_back({Lighting(&lightings[index * Lighting::rows]), std::move(trees)});
  }
  return model;
}

void SkinModel::save(ModelFile& file) const {
  std::vector<float> lightings;
  for (std::size_t index = 0; index < forests.size(); ++index) {
    std::ranges::copy(forests[index].lighting.val, std::back_inserter(lightings));
    file.put("skin.forest." + std::to_string(index), forests[index].trees);
  }
  file.put("skin.lightings", lightings);
}

void SkinClassifier::classify(const SkinModel& model, const WorkingImage& image,
                              cv::Mat1b& probability) {
  const Lighting lighting = lighting_of(image);
  std::vector<std::pair<double, const SkinModel::Forest*>> nearest;
  nearest.reserve(model.forests.size());
  for (const auto& forest : model.forests)
    nearest.emplace_back(cv::norm(forest.lighting - lighting), &forest);
  std::ranges::sort(nearest);
  nearest.resize(3, nearest.back());
  // A forest's weight fades to nothing as the third overtakes it, so that masks never jump.
  const double first_lead = nearest[2].first - nearest[0].first;
  const double second_lead = nearest[2].first - nearest[1].first;
  const auto second_weight = static_cast<float>(second_lead / (first_lead + second_lead + 1e-9));

  probability.create(image.levels[skin_level].size());
  sums_.resize({probability.cols, 2});
  features_.describe(image, [&](int y, const Plane<std::uint8_t>& features) {
    for (int rank = 0; rank < 2; ++rank) {
      HWY_DYNAMIC_DISPATCH(sum_trees)(nearest[rank].second->trees, features, sums_[rank]);
    }
    HWY_DYNAMIC_DISPATCH(blend_to_probability)(sums_, second_weight, probability[y]);
  });
}

}  // namespace tangible
#endif
