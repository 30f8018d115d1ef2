#pragma once

#include "hands/hand_model.hpp"
#include "hands/train/corpus.hpp"

namespace tangible {

/// In all of these, `effort` scales the number of samples and so the time; 1 made the shipped
/// model. The same sources and effort give the same model.
HandModel train_hands(const TrainingSources& sources, double effort, const Progress& progress);

SkinModel train_skin(const Corpus& corpus, double effort, const Progress& progress);
acf::Cascade train_cascade(const Corpus& corpus, double effort, const Progress& progress);
Network train_verifier(const Corpus& corpus, const acf::Cascade& cascade, double effort,
                       const Progress& progress);

inline int scaled_count(int full, double effort, int least) {
  return std::max(least, cvRound(full * effort));
}

}  // namespace tangible
