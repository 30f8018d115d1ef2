#include "hands/names.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

void add_skeleton(const Skeleton& skeleton, const Rescale& to_frame, Json& entry) {
  entry["side"] = side_of(skeleton);
  Json& joints = entry["joints"] = Json::array();
  for (const Point joint : skeleton.joints)
    joints.push_back({pixels(to_frame(joint).x), pixels(to_frame(joint).y)});
}

}  // namespace

void describe_hands(const Results& results, const Rescale& to_frame, Json& line) {
  const auto add_place = [&](const Box& box, float score, Json& entry) {
    entry["x"] = pixels(centre(to_frame(box)).x);
    entry["y"] = pixels(centre(to_frame(box)).y);
    add_box(to_frame(box), score, entry);
  };
  const auto* hands = results.find<Hands>();
  if (hands != nullptr) {
    Json& list = line["hands"] = Json::array();
    for (const Hand& hand : hands->list) {
      Json& entry = list.emplace_back(Json{{"id", hand.id}});
      add_place(hand.box, hand.score, entry);
      if (hand.posture) entry["gesture"] = name_of(*hand.posture);
      if (hand.swipe) entry["swipe"] = name_of(*hand.swipe);
      if (hand.skeleton) add_skeleton(*hand.skeleton, to_frame, entry);
    }
    if (hands->fused) return;
  }
  const auto* sightings = results.find<Sightings>();
  const auto* candidates = results.find<Candidates>();
  if (sightings == nullptr && candidates == nullptr) return;
  Json& list = line["candidates"] = Json::array();
  if (sightings == nullptr) {
    for (const Candidate& candidate : candidates->list)
      add_place(candidate.box, candidate.score, list.emplace_back());
    return;
  }
  for (const auto& sighting : sightings->list) {
    if (!sighting.is_hand()) continue;
    add_place(sighting.box, sighting.presence, list.emplace_back());
    add_skeleton(*sighting.skeleton, to_frame, list.back());
  }
}

}  // namespace tangible
