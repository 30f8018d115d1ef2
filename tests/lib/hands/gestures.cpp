#include "hands/gesture/gesture_reader.hpp"
#include "hands/gesture/posture.hpp"
#include "lib/hands/posed_skeleton.hpp"
#include "support/test.hpp"

namespace tangible::test {

using Swipes = std::vector<Swipe>;

class SwipeRun {
 public:
  explicit SwipeRun(int rate = 30) : rate_(rate) { motion_.moving = cv::Mat1b::zeros(30, 40); }

  /// Both are shifts in the picture, of the hand and of the scene behind it.
  SwipeRun& move(Point hand, Point scene, double seconds) {
    const int frames = cvRound(seconds * rate_);
    motion_.seconds = 1.0F / rate_;
    motion_.camera = {0, 0, scene.x / frames, 0, 0, scene.y / frames};
    for (int frame = 0; frame < frames; ++frame) {
      place_ += hand / frames;
      std::vector<Hand> hands{{1, square_around(place_, 60), 1}};
      reader_.read(hands, motion_, time_ += motion_.seconds);
      if (hands[0].swipe) swipes.push_back(*hands[0].swipe);
    }
    return *this;
  }
  SwipeRun& rest(double seconds = 1) { return move({}, {}, seconds); }

  Swipes swipes;

 private:
  int rate_;
  GestureReader reader_;
  Motion motion_;
  Point place_{160, 120};
  double time_ = 0;
};

TEST(each_swipe_counts_once_at_any_frame_rate) {
  for (const int rate : {10, 30, 120}) {
    SwipeRun run(rate);
    for (const Point stroke : {Point(-150, 10), Point(150, 0), Point(5, -100), Point(0, 100)})
      run.rest().move(stroke, {}, 0.4);
    ck_assert(run.swipes == Swipes({Swipe::left, Swipe::right, Swipe::up, Swipe::down}));
  }
}

TEST(turning_the_head_or_the_body_is_no_swipe) {
  ck_assert(SwipeRun()
                .rest()
                .move({120, 0}, {120, 0}, 0.3)
                .rest()
                .move({}, {-120, 0}, 0.3)
                .swipes.empty());
  ck_assert(SwipeRun().rest().move({120, 0}, {30, 0}, 0.3).swipes == Swipes{Swipe::right});
}

TEST(slow_or_slanted_moves_jumps_and_the_way_back_are_no_swipes) {
  ck_assert(SwipeRun().move({150, 0}, {}, 2).rest().move({-90, 90}, {}, 0.3).swipes.empty());
  ck_assert(SwipeRun().rest().move({100, 0}, {}, 1 / 30.0).rest().swipes.empty());
  SwipeRun run;
  run.rest().move({120, 0}, {}, 0.3).move({-120, 0}, {}, 0.4).move({120, 0}, {}, 0.3);
  ck_assert(run.swipes == Swipes({Swipe::right, Swipe::right}));
}

TEST(postures_are_told_at_any_turn) {
  Skeleton pinch = posed_skeleton({});
  pinch.joints[Skeleton::tip_of(Skeleton::index)] =
      pinch.joints[Skeleton::tip_of(Skeleton::thumb)] + Point(2, -3);
  const std::vector<std::pair<Skeleton, std::optional<Posture>>> cases{
      {posed_skeleton({}), Posture::open},
      {posed_skeleton({}, true, true), Posture::fist},
      {posed_skeleton({}, false, true), Posture::point},
      {pinch, Posture::pinch},
      {posed_skeleton({}, true, false), std::nullopt}};
  for (auto [skeleton, posture] : cases) {
    for (int turn = 0; turn < 6; ++turn) {
      ck_assert(posture_of(skeleton) == posture);
      for (Point& joint : skeleton.joints) joint = UprightSquare::turned(joint, 1) * 0.8F;
    }
  }
}

}  // namespace tangible::test
