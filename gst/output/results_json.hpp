#pragma once

#include "core/results.hpp"
#include "geometry/box.hpp"
#include "output/json_writer.hpp"

namespace tangible {

constexpr int pixel_decimals = 1;

inline void describe_box(const Box& box, JsonWriter& json) {
  json.key("box").numbers(std::array{box.x, box.y, box.width, box.height}, pixel_decimals);
}

inline void describe_score(float score, JsonWriter& json) { json.key("score").number(score, 3); }

void describe_hands(const Results& results, const Rescale& to_frame, JsonWriter& json);
void describe_objects(const Results& results, const Rescale& to_frame, JsonWriter& json);

/// The one description, from which lines, bus messages and the public types are made. Writes the
/// frame's size upright, and a field for each kind of result. `results` may be null.
void describe_frame(const Results* results, cv::Size frame, JsonWriter& json);

/// An object with those fields alone.
std::string json_of_frame(const Results& results, cv::Size frame);

}  // namespace tangible
