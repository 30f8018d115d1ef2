#include "hands/train/train_hands.hpp"

namespace tangible {

HandModel train_hands(const TrainingSources& sources, double effort, const Progress& progress) {
  const Corpus corpus =
      Corpus::load(sources, scaled_count(10000, std::min(effort, 2.0), 50), progress);
  HandModel model;
  model.skin = train_skin(corpus, std::min(effort, 2.0), progress);
  model.cascade = train_cascade(corpus, std::min(effort, 2.0), progress);
  model.verifier = train_verifier(corpus, model.cascade, effort, progress);
  return model;
}

}  // namespace tangible
