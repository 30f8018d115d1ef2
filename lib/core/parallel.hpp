#pragma once

#include <algorithm>
#include <cstddef>
#include <opencv2/core/utility.hpp>
#include <vector>

namespace tangible {

/// Calls `job(0)` to `job(count - 1)` on all cores. For training only: trackers use one thread.
template <class Job>
void parallel_for(std::size_t count, const Job& job) {
  cv::parallel_for_(cv::Range(0, static_cast<int>(count)), [&](const cv::Range& range) {
    for (int index = range.start; index < range.end; ++index) job(index);
  });
}

/// The results of `job(0)` to `job(count - 1)`. `report` is told the share done, on this thread.
template <class Job, class Report>
auto parallel_map(std::size_t count, const Job& job, const Report& report) {
  constexpr std::size_t chunk = 256;
  std::vector<decltype(job(0))> results(count);
  for (std::size_t first = 0; first < count; first += chunk) {
    const std::size_t size = std::min(chunk, count - first);
    parallel_for(size,
                 [&](int index) { results[first + index] = job(static_cast<int>(first) + index); });
    report(static_cast<double>(first + size) / static_cast<double>(count));
  }
  return results;
}

}  // namespace tangible
