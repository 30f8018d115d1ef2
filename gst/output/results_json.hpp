#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <opencv2/core/types.hpp>

#include "core/results.hpp"
#include "geometry/box.hpp"

namespace tangible {

/// An ordered object copies all that it holds whenever it grows, so this one starts with room.
template <class Key, class Value, class... Rest>
struct RoomyObject : nlohmann::ordered_map<Key, Value, Rest...> {
  using nlohmann::ordered_map<Key, Value, Rest...>::ordered_map;
  RoomyObject() { this->reserve(12); }
};

using Json = nlohmann::basic_json<RoomyObject>;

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

/// Empty if there is no such field.
inline const Json& list_in(const Json& fields, const char* name) {
  static const Json none = Json::array();
  const auto found = fields.find(name);
  return found != fields.end() ? *found : none;
}

void describe_hands(const Results& results, const Rescale& to_frame, Json& line);
void describe_objects(const Results& results, const Rescale& to_frame, Json& line);

/// The one description, from which JSON, bus messages and the public types are made. Adds the
/// frame's size to `line`, and a field for each kind of result. `results` may be null.
void describe_frame(const Results* results, cv::Size frame, Json& line);

/// On one line, and valid whatever bytes a label holds.
std::string text_of(const Json& line);

}  // namespace tangible
