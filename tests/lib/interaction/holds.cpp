#include "interaction/holds.hpp"

#include "lib/hands/posed_skeleton.hpp"
#include "support/test.hpp"

namespace tangible::test {

static Objects cup(float x, bool moving) {
  TrackedObject object;
  object.id = 7;
  object.box = square_around({x, 100}, 30);
  object.moving = moving;
  Objects objects;
  objects.list = {object};
  return objects;
}

static Hand hand_at(int id, float x, float wrist_y = 170) {
  const Skeleton skeleton = posed_skeleton({x, wrist_y});
  return {id, skeleton.box(), 1, skeleton};
}

TEST(a_hold_begins_with_motion_and_ends_when_the_hand_moves_away) {
  const Hands hands{{hand_at(1, 20), hand_at(2, 104)}};
  Holds holds = Holds().after(hands, cup(100, false));
  ck_assert(holds.list.empty());
  holds = holds.after(hands, cup(100, true)).after(hands, cup(100, false));
  ck_assert(holds.list.size() == 1 && holds.list[0].object_id == 7 && holds.list[0].hand_id == 2);
  ck_assert(holds.after({{hand_at(2, 135)}}, cup(100, false)).list.empty());
  ck_assert(holds.after({}, cup(100, true)).list.empty());
}

TEST(only_fingertips_hold_where_there_are_joints) {
  Hand hand = hand_at(1, 110, 75);
  ck_assert(Holds().after({{hand}}, cup(100, true)).list.empty());
  hand.skeleton.reset();
  ck_assert_uint_eq(Holds().after({{hand}}, cup(100, true)).list.size(), 1);
}

}  // namespace tangible::test
