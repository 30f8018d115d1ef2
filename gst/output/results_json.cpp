#include "output/results_json.hpp"

#include "core/analysis.hpp"

namespace tangible {

void describe_frame(const Results* results, cv::Size frame, JsonWriter& json) {
  if (results != nullptr) frame = results->find<Analysis>()->orientation.turn(frame);
  json.key("width").integer(frame.width);
  json.key("height").integer(frame.height);
  if (results == nullptr) return;
  const Rescale to_frame(results->find<Analysis>()->size, frame);
  describe_hands(*results, to_frame, json);
  describe_objects(*results, to_frame, json);
}

std::string json_of_frame(const Results& results, cv::Size frame) {
  JsonWriter json;
  json.object([&] { describe_frame(&results, frame, json); });
  return json.line();
}

}  // namespace tangible
