#pragma once

#include <memory>
#include <vector>

#include "objects/train/object_corpus.hpp"

namespace tangible {

struct ObjectTraining {
  enum class Features {
    learned,  ///< convolutions on 40x40 pixels
    wavelet,  ///< the paper's: a 16x16 low-pass image and one hidden layer
  };

  std::vector<KnownObject> objects;  ///< with a mesh, kept photos or both
  std::vector<ViewsTable> tables;    ///< a label that is also an object's adds photos to it
  /// Of the classifier. With none, one is trained only if there are tables.
  std::optional<Features> features;
  double effort = 1;
  std::optional<Classifier> kept_classifier{};  ///< stays, unless one is trained
  int next_number = 0;

  [[nodiscard]] bool needs_classifier() const { return features || !tables.empty(); }
};

struct TrainedObjects {
  std::shared_ptr<ObjectModel> model;
  std::vector<TestView> held_back;  ///< from a classifier that was trained
};

/// Enrols the meshes that are not yet, and trains a classifier if that is needed.
TrainedObjects train_objects(const ObjectTraining& training, const Progress& progress);

}  // namespace tangible
