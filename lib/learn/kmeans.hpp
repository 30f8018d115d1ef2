#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace tangible {

template <int Dimensions>
struct Clusters {
  using Vector = cv::Vec<float, Dimensions>;

  [[nodiscard]] int nearest(const Vector& point) const {
    int best = 0;
    float best_distance = INFINITY;
    for (int index = 0; index < std::ssize(centres); ++index) {
      const Vector offset = point - centres[index];
      if (const float distance = offset.dot(offset); distance < best_distance) {
        best_distance = distance;
        best = index;
      }
    }
    return best;
  }

  std::vector<Vector> centres;
  std::vector<int> labels;  ///< per point
};

/// Lloyd's k-means from the given centres. cv::kmeans would wake a thread pool and use a shared
/// generator, and a tracker can afford neither.
template <int Dimensions>
Clusters<Dimensions> kmeans(const std::vector<cv::Vec<float, Dimensions>>& points,
                            std::vector<cv::Vec<float, Dimensions>> centres, int rounds) {
  Clusters<Dimensions> clusters{std::move(centres), std::vector<int>(points.size())};
  std::vector<cv::Vec<float, Dimensions>> sums;
  std::vector<int> counts;
  for (int round = 0; round < rounds; ++round) {
    sums.assign(clusters.centres.size(), {});
    counts.assign(clusters.centres.size(), 0);
    for (std::size_t index = 0; index < points.size(); ++index) {
      const int label = clusters.labels[index] = clusters.nearest(points[index]);
      sums[label] += points[index];
      ++counts[label];
    }
    for (std::size_t label = 0; label < sums.size(); ++label) {
      if (counts[label] > 0) clusters.centres[label] = sums[label] / counts[label];
    }
  }
  return clusters;
}

}  // namespace tangible
