#include <opencv2/imgproc.hpp>

#include "hands/cues.hpp"
#include "hands/detect/score_adapter.hpp"
#include "lib/hands/posed_skeleton.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// A hand of one colour at the left, and a plank of another at the right.
class SkinLesson {
 public:
  SkinLesson(const cv::Scalar& hand, const cv::Scalar& plank) : segmenter_(shipped_model().skin) {
    cv::Mat3b picture(240, 320, cv::Vec3b(120, 125, 120));
    picture(cv::Rect(skeleton_.box())).setTo(hand);
    picture(cv::Rect(160, 0, 160, 240)).setTo(plank);
    image_ = working_image_of(picture);
  }

  /// The chances of skin on the hand and on the plank.
  cv::Vec2f run(double seconds, bool confirmed) {
    for (const double end = time_ + seconds; time_ < end; time_ += 1 / 30.0) {
      const HandFeedback last{
          time_,
          {{.box = skeleton_.box(), .velocity = {}, .skeleton = skeleton_, .confirmed = confirmed}},
          {}};
      segmenter_.learn(image_, {.time = time_}, last);
    }
    const auto skin = segmenter_.segment(image_, nullptr, 0.5);
    const Cues cues{.skin = skin.get()};
    return {cues.skin_at(centre(skeleton_.box())), cues.skin_at({240, 120})};
  }

 private:
  SkinSegmenter segmenter_;
  Skeleton skeleton_ = posed_skeleton({80, 160});
  WorkingImage image_;
  double time_ = 0;
};

const cv::Scalar blue_glove(220, 120, 40);
const cv::Scalar wood(70, 125, 175);

TEST(a_confirmed_glove_becomes_skin_and_is_forgotten_again) {
  SkinLesson lesson(blue_glove, wood);
  ck_assert_float_lt(lesson.run(1, false)[0], 0.1);
  ck_assert_float_gt(lesson.run(1, true)[0], 0.8);
  ck_assert_float_lt(lesson.run(60, false)[0], 0.1);
}

TEST(wood_of_the_hands_own_colour_gains_nothing) {
  SkinLesson lesson(wood, wood);
  const float before = lesson.run(0, false)[1];
  ck_assert_float_le(lesson.run(20, true)[1], std::max(before, 0.03F));
}

TEST(scores_adapt_to_what_was_taught_within_bounds_and_fade) {
  const std::vector<float> hand{3, 1, 0};
  const std::vector<float> lamp{0, 1, 3};
  ScoreAdapter adapter;
  for (int lesson = 0; lesson < 1000; ++lesson) {
    adapter.learn(-1, hand, true);
    adapter.learn(1, lamp, false);
  }
  ck_assert(adapter.adapt(-1, hand) > 1 && adapter.adapt(1, lamp) < -1);
  ck_assert_float_lt(adapter.adapt(-8, hand), 0);
  adapter.fade(200);
  ASSERT_NEAR(adapter.adapt(1, lamp), 1, 0.01);
}

}  // namespace tangible::test
