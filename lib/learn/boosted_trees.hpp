#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace tangible {

/// Asks whether a byte-sized feature exceeds a threshold.
struct Split {
  std::int16_t feature;
  std::int16_t threshold;
};

/// A depth-2 tree. `splits[0]` is the root; `splits[1]` follows its no and `splits[2]` its yes.
struct ShallowTree {
  static constexpr float units_per_log_odds = 64;

  std::array<Split, 3> splits;
  std::array<std::int16_t, 4> leaves;
};

/// A tree that asks the same question throughout each level, so that a vector of pixels takes it
/// with one table look-up. Answer `i` is bit `i` of the leaf's index.
struct LevelTree {
  static constexpr int depth = 4;
  static constexpr float units_per_log_odds = 64;

  template <class Answer>
  [[nodiscard]] int leaf_for(const Answer& answer) const {
    int index = 0;
    for (int level = 0; level < depth; ++level) index += answer(splits[level]) ? 1 << level : 0;
    return leaves[index];
  }

  std::array<Split, depth> splits;
  std::array<std::int8_t, 1 << depth> leaves;
};

/// Whether a tree from a file stays within the features that there are.
template <class Tree>
bool asks_only_below(const Tree& tree, int feature_count) {
  return std::ranges::all_of(tree.splits, [&](Split split) {
    return split.feature >= 0 && split.feature < feature_count;
  });
}

}  // namespace tangible
