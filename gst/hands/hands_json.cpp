#include "hands/hands.hpp"
#include "output/results_json.hpp"

namespace tangible {

void describe_hands(const Results& results, const Rescale& to_frame, Json& line) {
  const auto add_place = [&](const Box& box, float score, Json& entry) {
    entry["x"] = pixels(centre(to_frame(box)).x);
    entry["y"] = pixels(centre(to_frame(box)).y);
    add_box(to_frame(box), score, entry);
  };
  const auto* hands = results.find<Hands>();
  if (hands != nullptr) {
    Json& list = line["hands"] = Json::array();
    for (const Hand& hand : hands->list)
      add_place(hand.box, hand.score, list.emplace_back(Json{{"id", hand.id}}));
  }
  const auto* candidates = results.find<Candidates>();
  if (candidates != nullptr && (hands == nullptr || !hands->fused)) {
    Json& list = line["candidates"] = Json::array();
    for (const Candidate& candidate : candidates->list)
      add_place(candidate.box, candidate.score, list.emplace_back());
  }
}

}  // namespace tangible
