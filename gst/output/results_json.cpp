#include "output/results_json.hpp"

#include "core/analysis.hpp"
#include "interaction/holds.hpp"

namespace tangible {

void describe_frame(const Results* results, cv::Size frame, Json& line) {
  line["width"] = frame.width;
  line["height"] = frame.height;
  if (results == nullptr) return;
  const Rescale to_frame(results->find<Analysis>()->size, frame);
  describe_hands(*results, to_frame, line);
  describe_objects(*results, to_frame, line);
  if (const auto* holds = results->find<Holds>()) {
    for (Json& object : line["objects"]) {
      const auto hold =
          std::ranges::find(holds->list, object["id"].get<int>(), &Holds::Hold::object_id);
      if (hold != holds->list.end()) object["held_by"] = hold->hand_id;
    }
  }
}

std::string text_of(const Json& line) {
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tangible
