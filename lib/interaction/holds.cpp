#include "interaction/holds.hpp"

namespace tangible {
namespace {

// In hand sizes.
constexpr float grasp_reach = 0.2F;
constexpr float most_slip = 0.3F;

/// From the object's box to the nearest fingertip or, with no joints, to the hand's box.
float gap_between(const Hand& hand, const Box& object) {
  const auto gap_to = [&](const Box& part) {
    return length({std::max({0.0F, object.x - part.br().x, part.x - object.br().x}),
                   std::max({0.0F, object.y - part.br().y, part.y - object.br().y})}) /
           longer_side(hand.box);
  };
  if (!hand.skeleton) return gap_to(hand.box);
  float gap = INFINITY;
  for (int digit = 0; digit < Skeleton::digit_count; ++digit)
    gap = std::min(gap, gap_to(square_around(hand.skeleton->joints[Skeleton::tip_of(digit)], 0)));
  return gap;
}

}  // namespace

Holds Holds::after(const Hands& hands, const Objects& objects) const {
  Holds next;
  for (const TrackedObject& object : objects.list) {
    const auto earlier = std::ranges::find(list, object.id, &Hold::object_id);
    std::optional<Hold> best;
    for (const Hand& hand : hands.list) {
      if (!(gap_between(hand, object.box) < grasp_reach)) continue;
      const Point grip = centre(object.box) - centre(hand.box);
      if (earlier != list.end() && earlier->hand_id == hand.id &&
          (object.moving || length(grip - earlier->grip) < most_slip * longer_side(hand.box))) {
        best = {object.id, hand.id, object.moving ? grip : earlier->grip};
        break;
      }
      if (object.moving && (!best || length(grip) < length(best->grip)))
        best = {object.id, hand.id, grip};
    }
    if (best) next.list.push_back(*best);
  }
  return next;
}

void note_holds(Results& results, const Feedback& memory) {
  const auto* hands = results.find<Hands>();
  const auto* objects = results.find<Objects>();
  if (hands == nullptr || objects == nullptr) return;
  const auto earlier = memory.latest<Holds>();
  const Holds holds = (earlier ? *earlier : Holds()).after(*hands, *objects);
  memory.post(holds);
  results.attach(holds);
}

}  // namespace tangible
