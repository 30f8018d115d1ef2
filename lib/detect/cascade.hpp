#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "detect/channels.hpp"
#include "learn/boosted_trees.hpp"
#include "learn/model_file.hpp"

namespace tangible::acf {

constexpr int window_cells = 10;
constexpr int feature_count = window_cells * window_cells * channel_count;
/// The longer side of the target that a window looks for; the rest of the window is context.
constexpr float target_cells = 6.25F;

/// Boosted trees that give up on a window as soon as their sum falls below a stage's floor.
struct Cascade {
  static constexpr int trees_per_stage = 8;
  static constexpr int max_trees = 8192;

  static Cascade load(const ModelFile& file);
  void save(ModelFile& file) const;

  /// The chance that a window with this sum, left after suppression, holds a target.
  [[nodiscard]] float probability(int sum) const;

  std::vector<ShallowTree> trees;
  std::vector<std::int16_t> floors;  ///< per stage
  PowerLaw power_law{};
  float log_odds_slope = 1 / ShallowTree::units_per_log_odds;
  float log_odds_offset = 0;
};

/// A window that passed every stage, by its top left cell.
struct Hit {
  cv::Point cell;
  int sum;
};

/// Appends a hit for each window that passes, of those whose top left cell is in `corners`.
void run_cascade(const Cascade& cascade, const ScaledChannels& channels, cv::Rect corners,
                 std::vector<Hit>& hits);

/// The window's `feature_count` features, in the order that the trees number them.
void read_window(const ScaledChannels& channels, cv::Point cell, std::span<std::uint8_t> features);

}  // namespace tangible::acf
