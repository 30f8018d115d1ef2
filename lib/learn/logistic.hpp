#pragma once

#include <algorithm>
#include <cmath>

namespace tangible {

inline float probability_of(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// Finite also at 0 and 1.
inline float log_odds_of(float probability) {
  const float bounded = std::clamp(probability, 1e-5F, 1 - 1e-5F);
  return std::log(bounded / (1 - bounded));
}

}  // namespace tangible
