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
  Features features = Features::learned;
  double effort = 1;
};

struct TrainedObjects {
  std::shared_ptr<ObjectModel> model;
  std::vector<TestView> held_back;
};

TrainedObjects train_objects(const ObjectTraining& training, const Progress& progress);

}  // namespace tangible
