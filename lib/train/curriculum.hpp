#pragma once

#include <functional>

#include "detect/cascade.hpp"
#include "detect/patch.hpp"
#include "train/samples.hpp"

namespace tangible {

/// The slope of a loss that is square for small errors and linear for large ones.
inline float robust_slope(float error) { return std::clamp(error / 0.1F, -1.0F, 1.0F); }

/// A patch, and how its proposal lies to the nearest target. Between a hit and a miss a network's
/// score is free, but its box must still lead to the target.
struct Lesson {
  [[nodiscard]] bool is_hit() const { return miss < 1.5F; }
  [[nodiscard]] bool is_miss() const { return miss > 2; }
  /// Both spans start at the network's BoxCode.
  void judge_box(std::span<const float> output, float weight, std::span<float> gradient) const;

  Sample patch;
  Box proposal;
  float miss = INFINITY;
  std::size_t nearest = 0;
  BoxCode code{};
};

/// What a network that looks at a cascade's proposals is shown. The patches that are neither on a
/// target nor near one come from the cascade's mistakes, and from the network's own.
struct Curriculum {
  PatchShape shape;
  float cast_kept;
  float target_share;
  float centred_share;  ///< of those
  Jitter centred;
  Jitter loose;
  float near_miss_share;
  int searched_photos;
  int steps;
  /// Writes the loss's gradient, and returns the network's belief that there is a target.
  std::function<float(const Lesson&, std::span<const float> output, std::span<float> gradient)>
      judge;
};

Network teach(Network network, const Curriculum& curriculum, const Corpus& corpus,
              const acf::Cascade& cascade, const Progress& progress);

}  // namespace tangible
