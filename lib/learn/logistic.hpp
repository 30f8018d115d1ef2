#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace tangible {

inline float probability_of(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// Logits to probabilities that add up to 1.
inline void softmax(std::span<float> values) {
  const float largest = std::ranges::max(values);
  float sum = 0;
  for (float& value : values) sum += value = std::exp(value - largest);
  for (float& value : values) value /= sum;
}

/// Finite also at 0 and 1.
inline float log_odds_of(float probability) {
  const float bounded = std::clamp(probability, 1e-5F, 1 - 1e-5F);
  return std::log(bounded / (1 - bounded));
}

}  // namespace tangible
