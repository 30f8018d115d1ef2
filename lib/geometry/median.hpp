#pragma once

#include <algorithm>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

/// Reorders `values`, which must not be empty.
inline float median(std::vector<float>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return (*middle + *std::max_element(values.begin(), middle)) / 2;
}

/// The median of each coordinate.
template <class Points>
Point median_point(const Points& points) {
  std::vector<float> xs;
  std::vector<float> ys;
  xs.reserve(points.size());
  ys.reserve(points.size());
  for (const Point& point : points) {
    xs.push_back(point.x);
    ys.push_back(point.y);
  }
  return {median(xs), median(ys)};
}

}  // namespace tangible
