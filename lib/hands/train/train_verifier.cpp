#include "hands/detect/verifier.hpp"
#include "hands/train/train_hands.hpp"
#include "learn/logistic.hpp"
#include "train/curriculum.hpp"

namespace tangible {

Network train_verifier(const Corpus& corpus, const acf::Cascade& cascade, double effort,
                       const Progress& progress) {
  constexpr int side = 48;
  const auto judge = [](const Lesson& lesson, std::span<const float> output,
                        std::span<float> gradient) {
    const float probability = probability_of(output[0]);
    if (lesson.is_hit() || lesson.is_miss())
      gradient[0] = probability - (lesson.is_hit() ? 1.0F : 0.0F);
    if (!lesson.is_miss()) lesson.judge_box(output.subspan(1), 0.7F, gradient.subspan(1));
    return probability;
  };
  const Curriculum curriculum{.shape = {side, side / Verifier::context},
                              .cast_kept = Verifier::cast_kept,
                              .target_share = 0.38F,
                              .centred_share = 0.45F,
                              .centred = {0.07F, 0.15F},
                              .loose = {0.18F, 0.4F},
                              .near_miss_share = 0.1F,
                              .searched_photos = scaled_count(6000, std::min(effort, 2.0), 20),
                              .steps = scaled_count(27000, effort, 20),
                              .judge = judge};
  const std::vector<Network::LayerShape> layers{{3, 2, 16}, {3, 2, 32}, {3, 1, 32},  {3, 2, 64},
                                                {3, 1, 64}, {3, 2, 64}, {3, 1, 128}, {1, 1, 16}};
  return teach(Network::shaped(side, 3, layers), curriculum, corpus, cascade, progress);
}

}  // namespace tangible
