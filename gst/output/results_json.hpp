#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <opencv2/core/types.hpp>

#include "core/results.hpp"
#include "geometry/box.hpp"

namespace tangible {

using Json = nlohmann::ordered_json;

inline double rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit;
}

inline double pixels(float value) { return rounded(value, 10); }
inline Json json_of(const Box& box) {
  return {pixels(box.x), pixels(box.y), pixels(box.width), pixels(box.height)};
}

inline void add_box(const Box& box, float score, Json& entry) {
  entry["box"] = json_of(box);
  entry["score"] = rounded(score, 1000);
}

void describe_hands(const Results& results, const Rescale& to_frame, Json& line);
void describe_objects(const Results& results, const Rescale& to_frame, Json& line);

/// Adds a field to `line` for each kind of result, in the pixels of a frame of this size.
void describe_results(const Results& results, cv::Size frame, Json& line);

}  // namespace tangible
