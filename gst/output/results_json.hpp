#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <opencv2/core/types.hpp>

#include "core/results.hpp"

namespace tangible {

using Json = nlohmann::ordered_json;

inline double rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit;
}

/// Adds a field to `line` for each kind of result, in the pixels of a frame of this size.
void describe_results(const Results& results, cv::Size frame, Json& line);

}  // namespace tangible
