#include "hands/names.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

void describe_place(const Box& box, float score, JsonWriter& json) {
  json.key("x").number(centre(box).x, pixel_decimals);
  json.key("y").number(centre(box).y, pixel_decimals);
  describe_box(box, json);
  describe_score(score, json);
}

void describe_skeleton(const Skeleton& skeleton, const Rescale& to_frame, JsonWriter& json) {
  json.key("side").text(side_of(skeleton));
  json.key("joints").list(skeleton.joints, [&](Point joint) {
    json.numbers(std::array{to_frame(joint).x, to_frame(joint).y}, pixel_decimals);
  });
}

}  // namespace

void describe_hands(const Results& results, const Rescale& to_frame, JsonWriter& json) {
  if (const auto* hands = results.find<Hands>()) {
    json.key("hands").objects(hands->list, [&](const Hand& hand) {
      json.key("id").integer(hand.id);
      describe_place(to_frame(hand.box), hand.score, json);
      if (hand.posture) json.key("gesture").text(name_of(*hand.posture));
      if (hand.swipe) json.key("swipe").text(name_of(*hand.swipe));
      if (hand.skeleton) describe_skeleton(*hand.skeleton, to_frame, json);
    });
    if (hands->fused) return;
  }
  if (const auto* sightings = results.find<Sightings>()) {
    json.key("candidates").list(sightings->list, [&](const Sightings::Sighting& sighting) {
      if (!sighting.is_hand()) return;
      json.object([&] {
        describe_place(to_frame(sighting.box), sighting.presence, json);
        describe_skeleton(*sighting.skeleton, to_frame, json);
      });
    });
  } else if (const auto* candidates = results.find<Candidates>()) {
    json.key("candidates").objects(candidates->list, [&](const Candidate& candidate) {
      describe_place(to_frame(candidate.box), candidate.score, json);
    });
  }
}

}  // namespace tangible
