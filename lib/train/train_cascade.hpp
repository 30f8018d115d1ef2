#pragma once

#include <span>

#include "detect/cascade.hpp"
#include "train/corpus.hpp"

namespace tangible {

/// Grows a cascade in rounds, each on the false detections of the one before.
acf::Cascade train_cascade(const Corpus& corpus, std::span<const int> trees_by_round, double effort,
                           const Progress& progress);

}  // namespace tangible
