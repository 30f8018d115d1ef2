#include "hands/skin/skin_classifier.hpp"

#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hands/skin/skin_classifier.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

void sum_trees(std::span<const LevelTree> trees, const SkinFeatures& features, int y,
               std::int16_t* HWY_RESTRICT sums) {
  const int width = features.size().width;
  const std::uint8_t* first_row = features.row(0, y);
  const std::ptrdiff_t stride = features.row(1, y) - first_row;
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
  const hn::RebindToSigned<decltype(bytes)> leaves;
  const hn::Repartition<std::int16_t, decltype(bytes)> words;
  const hn::Half<decltype(leaves)> half;
  std::fill_n(sums, width, 0);
  for (const LevelTree& tree : trees) {
    const auto table = hn::LoadDup128(leaves, tree.leaves.data());
    std::array<const std::uint8_t*, LevelTree::depth> rows{};
    std::array<hn::Vec<decltype(bytes)>, LevelTree::depth> thresholds;
    for (int level = 0; level < LevelTree::depth; ++level) {
      rows[level] = first_row + tree.splits[level].feature * stride;
      thresholds[level] = hn::Set(bytes, static_cast<std::uint8_t>(tree.splits[level].threshold));
    }
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(bytes))) {
      // Each "no" is -1, and takes its bit off an index that starts as all ones.
      auto index = hn::Zero(bytes);
      for (int level = LevelTree::depth - 1; level >= 0; --level) {
        const auto excess = hn::SaturatedSub(hn::LoadU(bytes, rows[level] + x), thresholds[level]);
        index = index + index + hn::VecFromMask(bytes, excess == hn::Zero(bytes));
      }
      const auto leaf =
          hn::TableLookupBytes(table, hn::BitCast(leaves, index + hn::Set(bytes, 15)));
      std::int16_t* upper = sums + x + hn::Lanes(words);
      hn::StoreU(hn::LoadU(words, sums + x) + hn::PromoteTo(words, hn::LowerHalf(half, leaf)),
                 words, sums + x);
      hn::StoreU(hn::LoadU(words, upper) + hn::PromoteTo(words, hn::UpperHalf(half, leaf)), words,
                 upper);
    }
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

  features_.compute(image);
  probability.create(features_.size());
  sums_.resize({probability.cols, 2});
  for (int y = 0; y < probability.rows; ++y) {
    for (int rank = 0; rank < 2; ++rank) {
      HWY_DYNAMIC_DISPATCH(sum_trees)(nearest[rank].second->trees, features_, y, sums_[rank]);
    }
    HWY_DYNAMIC_DISPATCH(blend_to_probability)(sums_, second_weight, probability[y]);
  }
}

}  // namespace tangible
#endif
