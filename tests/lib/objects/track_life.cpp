#include "objects/pose/track_life.hpp"

#include "support/log.hpp"
#include "support/test.hpp"

namespace tangible::test {

using Observation = TrackLife::Observation;
using State = TrackLife::State;

TEST(an_object_moves_until_it_has_been_still_for_a_while) {
  const LogRecord log(object_log);
  TrackLife life(7, "%s mug", 0, "it fits");
  life.observe(Observation::moved, 1);
  life.observe(Observation::still, 1.6);
  ck_assert(life.state() == State::moving);
  life.observe(Observation::still, 1.8);
  ck_assert(life.state() == State::resting);
  ck_assert_str_eq(log.text.c_str(),
                   "%s mug 7 is found: it fits\n%s mug 7 moves: its pose has changed\n"
                   "%s mug 7 rests: its pose no longer changes\n");
}

TEST(a_resting_object_outlasts_a_moving_one_when_neither_is_seen) {
  TrackLife resting(1, "mug", 0, "");
  TrackLife moving(2, "bus", 0, "");
  moving.observe(Observation::moved, 0);
  const auto hide_until = [&](double time) {
    for (TrackLife* life : {&resting, &moving}) life->observe(Observation::unseen, time);
  };
  hide_until(0.5);
  ck_assert(resting.state() == State::hidden && moving.state() == State::lost);
  ck_assert(resting.is_reported() && !moving.is_reported());
  hide_until(1);
  ck_assert(!resting.is_reported());
  hide_until(5);
  ck_assert(!resting.has_ended() && moving.has_ended());
}

}  // namespace tangible::test
