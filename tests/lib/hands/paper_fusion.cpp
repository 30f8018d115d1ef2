#include "hands/fuse/hand_fuser.hpp"
#include "support/test.hpp"

namespace tangible::test {

// Positions here are in the paper's pixels, so that its constants can be read off.

using Strategy = HandFuser::Strategy;

static Candidate at(float x, float y, float score) {
  return {square_around(Point(x, y) * paper_pixel, 25), score};
}

static void assert_weights(const std::vector<float>& weights, const std::vector<double>& wanted) {
  ck_assert_uint_eq(weights.size(), wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index)
    ASSERT_NEAR(weights[index], wanted[index], 1e-5);
}

class PaperRun {
 public:
  explicit PaperRun(Strategy strategy) : settings_{.strategy = strategy, .min_score = 0.2} {}

  /// The x of the chosen candidate, or -1. MACS's guess is at (macs_x, 0), among `skin_pixels` of
  /// 2500.
  float step(const std::vector<Candidate>& candidates, float macs_x, float skin_pixels = 1000) {
    const MacsHand macs{at(macs_x, 0, 0).box, skin_pixels / 2500, skin_pixels > 750, 1, {}};
    answer = fuser_.fuse({candidates}, {.macs = &macs}, {320, 240}, settings_);
    return answer.hands.list.empty() ? -1 : centre(answer.hands.list[0].box).x / paper_pixel;
  }

  HandFuser::Answer answer;

 private:
  HandFuser::Settings settings_;
  HandFuser fuser_;
};

TEST(equation_3_shares_out_the_distances) {
  assert_weights(afm::distance_weights(std::vector{at(30, 40, 0), at(0, 30, 0), at(120, 0, 0)}, {}),
                 {0.75, 0.85, 0.4});
  assert_weights(afm::distance_weights(std::vector{at(0, 0, 0), at(0, 0, 0)}, {}), {1, 1});
}

TEST(equation_4_shares_out_the_scores) {
  assert_weights(afm::score_weights(std::vector{at(0, 0, 0.81F), at(0, 0, 0.75F), at(0, 0, 0.44F)}),
                 {0.405, 0.375, 0.22});
  assert_weights(afm::score_weights(std::vector{at(0, 0, 0)}), {0});
}

TEST(equation_7_falls_to_nothing_at_100_pixels) {
  assert_weights(afm::robust_distance_weights(
                     std::vector{at(0, 0, 0), at(15, 20, 0), at(100, 0, 0), at(0, 300, 0)}, {}),
                 {1, 0.75, 0, 0});
}

TEST(ref_takes_the_highest_sum_of_both_weights) {
  // c = 0.9 + 0.1, 0.7 + 0.4 and 0.4 + 0.5: neither the nearest nor the strongest wins.
  ck_assert_float_eq(
      PaperRun(Strategy::ref).step({at(10, 0, 0.1F), at(30, 0, 0.4F), at(60, 0, 0.5F)}, 0), 30);
}

TEST(ref_needs_a_candidate_and_750_skin_pixels) {
  PaperRun run(Strategy::ref);
  ck_assert_float_eq(run.step({}, 0), -1);
  ck_assert_float_eq(run.step({at(10, 0, 1)}, 0, 750), -1);
  ck_assert_float_eq(run.step({at(10, 0, 1)}, 0, 751), 10);
}

TEST(only_the_ten_best_candidates_count) {
  std::vector<Candidate> candidates(10, at(200, 0, 0.5F));
  candidates.push_back(at(0, 0, 0.5F));
  ck_assert_float_eq(PaperRun(Strategy::ref).step(candidates, 0), 200);
}

TEST(equation_6_leads_on_from_the_last_two_positions) {
  const std::vector choice{at(100, 0, 0.5F), at(140, 0, 0.5F), at(180, 0, 0.5F)};
  for (const auto& [strategy, wanted] :
       {std::pair(Strategy::ref, 100.0F), std::pair(Strategy::prop, 180.0F)}) {
    PaperRun run(strategy);
    ck_assert_float_eq(run.step(choice, 100), 100);
    ck_assert_float_eq(run.step(choice, 140), 140);  // one position is not enough
    ck_assert_float_eq(run.step(choice, 100), wanted);
    run.step({}, 0);
    ck_assert_float_eq(run.step(choice, 140), 140);  // a gap ends the run
  }
}

TEST(robust_weights_ignore_a_far_outlier) {
  // Equation 5: c = 0.98 + 0.3 against 0.92 + 0.5. Equation 7: 0.8 + 0.3 against 0.2 + 0.5.
  const std::vector candidates{at(20, 0, 0.3F), at(80, 0, 0.5F), at(900, 0, 0.2F)};
  ck_assert_float_eq(PaperRun(Strategy::prop).step(candidates, 0), 80);
  ck_assert_float_eq(PaperRun(Strategy::prop_rob).step(candidates, 0), 20);
}

TEST(all_rejects_beyond_100_pixels_from_the_median_of_three) {
  const auto after_history = [](Strategy strategy, float x) {
    PaperRun run(strategy);
    for (const float earlier : {20.0F, 100.0F, 110.0F, 190.0F})
      run.step({at(earlier, 0, 1)}, earlier);
    return run.step({at(x, 0, 1)}, x);
  };
  ck_assert_float_eq(after_history(Strategy::all, 209), 209);
  ck_assert_float_eq(after_history(Strategy::all, 211), -1);
  ck_assert_float_eq(after_history(Strategy::prop_rob, 211), 211);
}

TEST(all_feeds_back_a_mask_of_150_pixels_around_the_median) {
  PaperRun run(Strategy::all);
  for (const float x : {100.0F, 110.0F, 190.0F}) run.step({at(x, 40, 1)}, x);
  const auto focus = run.answer.feedback.focus;
  ck_assert(focus && focus->middle == Point(110, 40) * paper_pixel &&
            focus->radius == 150 * paper_pixel);
  run.step({}, 0);
  ck_assert(!run.answer.feedback.focus);

  PaperRun other(Strategy::prop_rob);
  other.step({at(100, 0, 1)}, 100);
  ck_assert(!other.answer.feedback.focus);
}

TEST(all_decides_by_score_once_there_are_100_skin_pixels) {
  ck_assert_float_eq(PaperRun(Strategy::all).step({at(10, 0, 0.21F)}, 0, 101), 10);
  ck_assert_float_eq(PaperRun(Strategy::all).step({at(10, 0, 0.21F)}, 0, 99), -1);
  ck_assert_float_eq(PaperRun(Strategy::all).step({at(10, 0, 0.19F)}, 0, 2000), -1);
}

}  // namespace tangible::test
