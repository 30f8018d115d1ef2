#include "output/results_json.hpp"

#include "core/analysis.hpp"

namespace tangible {

void describe_frame(const Results* results, cv::Size frame, Json& line) {
  line["width"] = frame.width;
  line["height"] = frame.height;
  if (results == nullptr) return;
  const Rescale to_frame(results->find<Analysis>()->size, frame);
  describe_hands(*results, to_frame, line);
  describe_objects(*results, to_frame, line);
}

std::string text_of(const Json& line) {
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tangible
