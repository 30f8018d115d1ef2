#include "detect/cascade.hpp"

#include "learn/logistic.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detect/cascade.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// Takes a vector of neighbouring windows through the trees together. Asking all three questions
/// of a tree for all of them costs less than one window's unpredictable branches.
void run_cascade(const acf::Cascade& cascade, const acf::ScaledChannels& channels, cv::Rect corners,
                 const int* offsets, std::vector<acf::Hit>& hits) {
  const hn::CappedTag<std::int16_t, 16> tag;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(decltype(tag)()));
  for (int y = corners.y; y < corners.br().y; ++y) {
    for (int x = corners.x; x < corners.br().x; x += lanes) {
      const std::int16_t* window = channels.at(x, y);
      const auto exceeds = [&](Split split) HWY_ATTR {
        return hn::LoadU(tag, window + offsets[split.feature]) > hn::Set(tag, split.threshold);
      };
      auto alive = hn::FirstN(tag, std::min(lanes, corners.br().x - x));
      auto sum = hn::Zero(tag);
      const ShallowTree* tree = cascade.trees.data();
      for (const std::int16_t floor : cascade.floors) {
        for (int count = 0; count < acf::Cascade::trees_per_stage; ++count, ++tree) {
          const auto branch = [&](int side) HWY_ATTR {
            return hn::IfThenElse(exceeds(tree->splits[1 + side]),
                                  hn::Set(tag, tree->leaves[2 * side + 1]),
                                  hn::Set(tag, tree->leaves[2 * side]));
          };
          sum =
              hn::SaturatedAdd(sum, hn::IfThenElse(exceeds(tree->splits[0]), branch(1), branch(0)));
        }
        alive = hn::And(alive, sum > hn::Set(tag, floor));
        if (hn::AllFalse(tag, alive)) break;
      }
      if (hn::AllFalse(tag, alive)) continue;
      std::array<std::int16_t, lanes> sums{};
      hn::StoreU(hn::IfThenElse(alive, sum, hn::Set(tag, INT16_MIN)), tag, sums.data());
      for (int lane = 0; lane < lanes; ++lane) {
        if (sums[lane] != INT16_MIN) hits.push_back({{x + lane, y}, sums[lane]});
      }
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible::acf {
namespace {

/// Where each feature lies, from its window's corner. All ScaledChannels have the same stride.
const std::array<int, feature_count>& feature_offsets(const ScaledChannels& channels) {
  static const auto offsets = [stride = static_cast<int>(channels.stride())] {
    std::array<int, feature_count> table{};
    for (int feature = 0; feature < feature_count; ++feature) {
      table[feature] = feature / window_cells * stride + feature % window_cells;
    }
    return table;
  }();
  return offsets;
}

}  // namespace

HWY_EXPORT(run_cascade);

Cascade Cascade::load(const ModelFile& file) {
  Cascade cascade;
  cascade.trees = file.get<ShallowTree>("acf.trees");
  cascade.floors = file.get<std::int16_t>("acf.floors");
  file.require(cascade.trees.size() == cascade.floors.size() * trees_per_stage &&
                   cascade.trees.size() <= max_trees,
               "acf.floors");
  for (const ShallowTree& tree : cascade.trees)
    file.require(asks_only_below(tree, feature_count), "acf.trees");

  const auto law = file.get_floats("acf.power_law");
  file.require(law.size() == channel_count &&
                   std::ranges::all_of(law, [](float power) { return std::abs(power) < 4; }),
               "acf.power_law");
  std::ranges::copy(law, cascade.power_law.begin());
  const auto calibration = file.get_floats("acf.calibration");
  file.require(calibration.size() == 2, "acf.calibration");
  cascade.log_odds_slope = calibration[0];
  cascade.log_odds_offset = calibration[1];
  return cascade;
}

void Cascade::save(ModelFile& file) const {
  file.put("acf.trees", trees);
  file.put("acf.floors", floors);
  file.put("acf.power_law", std::vector(power_law.begin(), power_law.end()));
  file.put("acf.calibration", std::vector{log_odds_slope, log_odds_offset});
}

float Cascade::probability(int sum) const {
  return probability_of(log_odds_slope * sum + log_odds_offset);
}

void run_cascade(const Cascade& cascade, const ScaledChannels& channels, cv::Rect corners,
                 std::vector<Hit>& hits) {
  HWY_DYNAMIC_DISPATCH(run_cascade)
  (cascade, channels, corners, feature_offsets(channels).data(), hits);
}

void read_window(const ScaledChannels& channels, cv::Point cell, std::span<std::uint8_t> features) {
  const std::int16_t* window = channels.at(cell.x, cell.y);
  std::ranges::transform(feature_offsets(channels), features.begin(),
                         [&](int offset) { return window[offset]; });
}

}  // namespace tangible::acf
#endif
