#pragma once

#include <array>

namespace tangible {

using Histogram = std::array<int, 256>;

/// Equations 2 to 9 of the paper: the level `k` that best separates the values up to it from the
/// rest.
inline int best_threshold(const Histogram& histogram) {
  double count = 0;
  double sum = 0;
  for (int level = 0; level < 256; ++level) {
    count += histogram[level];
    sum += static_cast<double>(level) * histogram[level];
  }
  int best = 0;
  double best_spread = 0;
  double still_count = 0;
  double still_sum = 0;
  for (int level = 0; level < 255; ++level) {
    still_count += histogram[level];
    still_sum += static_cast<double>(level) * histogram[level];
    if (histogram[level] == 0 || still_count == count) continue;
    // Equation 8, times a constant.
    const double gap = still_sum / still_count - (sum - still_sum) / (count - still_count);
    if (const double spread = still_count * (count - still_count) * gap * gap;
        spread > best_spread) {
      best_spread = spread;
      best = level;
    }
  }
  return best;
}

}  // namespace tangible
