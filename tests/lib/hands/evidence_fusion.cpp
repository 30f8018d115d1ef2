#include "hands/fuse/hand_fuser.hpp"
#include "support/log.hpp"
#include "support/test.hpp"

namespace tangible::test {

static Candidate sure(float x, float y) { return {square_around({x, y}, 40), 0.995F}; }

class FusionRun {
 public:
  std::vector<Hand> step(const std::vector<Candidate>& candidates, int repeats = 1) {
    std::vector<Hand> hands;
    while (repeats-- > 0)
      hands = fuser.fuse({candidates}, {.time = ++frames_ / 30.0}, {320, 240}, settings).hands.list;
    return hands;
  }

  HandFuser fuser;
  HandFuser::Settings settings;

 private:
  int frames_ = 0;
};

TEST(a_flash_or_a_doubtful_candidate_is_not_reported) {
  FusionRun run;
  ck_assert(run.step({sure(100, 100)}).empty());
  ck_assert(run.step({}).empty());
  ck_assert(run.step({{square_around({200, 100}, 40), 0.55F}}, 100).empty());
  ck_assert_uint_eq(run.step({sure(100, 100)}, 5).size(), 1);
}

TEST(an_id_outlives_a_short_gap_but_not_a_long_one) {
  FusionRun run;
  const int id = run.step({sure(100, 100)}, 20).at(0).id;
  ck_assert_int_eq(run.step({}, 2).at(0).id, id);
  ck_assert_int_eq(run.step({sure(100, 100)}, 5).at(0).id, id);
  ck_assert(run.step({}, 15).empty());
  ck_assert_int_gt(run.step({sure(100, 100)}, 5).at(0).id, id);
}

TEST(the_log_says_why_a_hand_begins_is_refused_or_ends) {
  const LogRecord log(hand_log);
  FusionRun run;
  run.step({sure(240, 60)});
  run.step({}, 3);
  ASSERT_CONTAINS(log.text, "a possible hand at 75%,25% is refused: the detector sees no hand");
  run.step({sure(160, 120)}, 5);
  ASSERT_CONTAINS(log.text, "hand 1 at 50%,50% is tracked: the detector sees it");
  run.step({}, 15);
  ASSERT_CONTAINS(log.text, "hand 1 at 50%,50% ends: the detector sees no hand");
}

TEST(ids_hold_while_hands_pass_each_other) {
  FusionRun run;
  run.step({sure(60, 100), sure(260, 125)}, 10);
  std::vector<Hand> hands;
  for (float moved = 0; moved <= 200; moved += 5)
    hands = run.step({sure(260 - moved, 125), sure(60 + moved, 100)});
  ck_assert(hands.size() == 2 && hands[0].id == 1 && hands[1].id == 2);
  ck_assert_float_gt(centre(hands[0].box).x, 250);
}

TEST(max_hands_bounds_the_report) {
  for (const int most : {1, 2, 3}) {
    FusionRun run;
    run.settings.max_hands = most;
    ck_assert_int_eq(
        std::ssize(run.step({sure(50, 50), sure(150, 50), sure(250, 50), sure(50, 150)}, 20)),
        most);
  }
}

TEST(steady_motion_is_followed_without_lag) {
  FusionRun run;
  std::vector<Hand> hands;
  for (int frame = 0; frame <= 50; ++frame) hands = run.step({sure(40.0F + 4 * frame, 100)});
  ASSERT_NEAR(centre(hands.at(0).box).x, 240, 0.3);
}

TEST(jitter_is_smoothed) {
  FusionRun run;
  run.step({sure(100, 100)}, 10);
  Random random(1);
  std::vector<float> given;
  std::vector<float> left;
  for (int frame = 0; frame < 300; ++frame) {
    given.push_back(random.normal(1));
    left.push_back(centre(run.step({sure(100 + given.back(), 100)}).at(0).box).x - 100);
  }
  ck_assert_double_lt(cv::norm(left), 0.8 * cv::norm(given));
}

TEST(a_reset_forgets_tracks_but_not_ids) {
  FusionRun run;
  run.step({sure(100, 100)}, 10);
  run.fuser.reset();
  ck_assert(run.step({}).empty());
  ck_assert_int_eq(run.step({sure(100, 100)}, 10).at(0).id, 2);
}

}  // namespace tangible::test
