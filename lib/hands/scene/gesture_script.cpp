#include "hands/scene/gesture_script.hpp"

#include "core/random.hpp"

namespace tangible {
namespace {

enum class Mover { arm, head, body };
struct Act {
  Posture posture;
  Mover mover;
  Swipe direction;
};

constexpr int act_count = 8;
constexpr double act_seconds = 2.5;
constexpr float reshaping_seconds = 0.3F;
constexpr float stroke_begins = 1;
constexpr float stroke_seconds = 0.3F;
constexpr float stroke_length = 0.42F;

Act act_at(int index, int seed) {
  const int turn = (index + seed % act_count) % act_count;
  const Mover other = turn % 4 == 1 ? Mover::head : Mover::body;
  return {static_cast<Posture>((turn + turn / 4 + seed / act_count) % 4),
          turn % 2 == 0 ? Mover::arm : other, static_cast<Swipe>(turn / 2)};
}

float ease(float share) {
  const float bounded = std::clamp(share, 0.0F, 1.0F);
  return bounded * bounded * (3 - 2 * bounded);
}

/// How far the index finger, the other fingers and the thumb are closed.
cv::Vec3f closure_of(Posture posture) {
  const std::array<cv::Vec3f, 4> closures{
      {{0.05F, 0.05F, 0}, {1, 1, 0.8F}, {0.05F, 1, 0.8F}, {0.55F, 0.1F, 0.9F}}};
  return closures[static_cast<int>(posture)];
}

}  // namespace

GestureMoment GestureMoment::at(double time, int seed) {
  const int index = static_cast<int>(std::fmod(time / act_seconds, act_count));
  const auto since = static_cast<float>(std::fmod(time, act_seconds));
  const Act act = act_at(index, seed);
  GestureMoment moment;

  const cv::Vec3f before = closure_of(act_at(index + act_count - 1, seed).posture);
  const cv::Vec3f closure =
      before + (closure_of(act.posture) - before) * ease(since / reshaping_seconds);
  for (int finger = 0; finger < 4; ++finger) {
    const float curl = closure[finger == 0 ? 0 : 1];
    moment.pose.fingers[finger] = {1.4F * curl, 1.7F * curl};
  }
  Random random(seed, 2);
  moment.pose.spread = 0.16F;
  moment.pose.thumb_opposition = closure[2];
  moment.pose.thumb_curl = 0.5F * closure[1];
  moment.pose.twist = random.uniform(0.3F, 0.8F) + (seed / 2 % 2 == 0 ? 0 : 1.7F);
  moment.pose.pitch = random.uniform(0, 0.3F);
  moment.pose.roll = random.uniform(-0.3F, 0.3F);
  moment.pose.left = seed % 2 == 1;
  if (since >= reshaping_seconds) moment.posture = act.posture;

  // Slowly back, quickly across, and slowly home.
  const float stroke = (since - stroke_begins) / stroke_seconds;
  const float along = ease(stroke) - (ease(since / 0.9F) + ease((since - 1.6F) / 0.9F)) / 2;
  const std::array<Point, 4> directions{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  const Point shift = directions[static_cast<int>(act.direction)] * (stroke_length * along);
  if (act.mover != Mover::body) moment.hand_shift = shift;
  if (act.mover != Mover::arm) moment.desk_shift = shift;
  if (act.mover == Mover::arm && stroke >= 0 && stroke <= 1) moment.swipe = act.direction;
  return moment;
}

}  // namespace tangible
