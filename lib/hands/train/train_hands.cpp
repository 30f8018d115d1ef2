#include "hands/train/train_hands.hpp"

#include "train/train_cascade.hpp"

namespace tangible {

HandModel train_hands(const TrainingSources& sources, double effort, const Progress& progress) {
  const Corpus corpus =
      load_hand_corpus(sources, scaled_count(10000, std::min(effort, 2.0), 50), progress);
  HandModel model;
  model.skin = train_skin(corpus, std::min(effort, 2.0), progress);
  model.cascade =
      train_cascade(corpus, {{32, 128, 512, 2048}, 0.045}, std::min(effort, 2.0), progress);
  model.verifier = train_verifier(corpus, model.cascade, effort, progress);
  return model;
}

}  // namespace tangible
