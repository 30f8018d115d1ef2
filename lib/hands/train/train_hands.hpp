#pragma once

#include "hands/hand_model.hpp"
#include "train/corpus.hpp"

namespace tangible {

struct TrainingSources {
  using Paths = std::vector<std::filesystem::path>;

  Paths datasets;
  Paths partial_datasets;  ///< in which some hands have no box
  Paths negatives;
  Paths faces;
  Paths cutouts;
};

constexpr std::size_t max_training_images = 20000;

/// Reads the sources, and renders `rendered_count` hands. Throws FileError.
Corpus load_hand_corpus(const TrainingSources& sources, int rendered_count,
                        const Progress& progress);

/// In all of these, `effort` scales the number of samples and so the time; 1 made the shipped
/// model. The same sources and effort give the same model.
HandModel train_hands(const TrainingSources& sources, double effort, const Progress& progress);

SkinModel train_skin(const Corpus& corpus, double effort, const Progress& progress);

Network train_verifier(const Corpus& corpus, const acf::Cascade& cascade, double effort,
                       const Progress& progress);

}  // namespace tangible
