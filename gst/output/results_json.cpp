#include "output/results_json.hpp"

#include "common/results_meta.hpp"

namespace tangible {

void describe_results(const Results& results, cv::Size frame, Json& line) {
  const Rescale to_frame(results.find<Analysis>()->size, frame);
  describe_hands(results, to_frame, line);
  describe_objects(results, to_frame, line);
}

}  // namespace tangible
