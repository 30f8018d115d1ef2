#pragma once

#include <vector>

#include "detect/cascade.hpp"
#include "train/corpus.hpp"

namespace tangible {

struct CascadePlan {
  std::vector<int> trees_by_round;
  /// Stage `n` gives up on this share of the remaining training targets, divided by `n`.
  double stage_loss;
};

/// Grows a cascade in rounds, each on the false detections of the one before.
acf::Cascade train_cascade(const Corpus& corpus, const CascadePlan& plan, double effort,
                           const Progress& progress);

}  // namespace tangible
