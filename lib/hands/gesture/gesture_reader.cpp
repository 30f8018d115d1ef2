#include "hands/gesture/gesture_reader.hpp"

#include "hands/gesture/posture.hpp"

namespace tangible {
namespace {

constexpr double posture_seconds = 0.09;
/// A swipe covers this share of the frame's shorter side within this time.
constexpr float swipe_length = 0.25F;
constexpr double swipe_seconds = 0.35;
/// Its travel along its axis, over that across it.
constexpr float straightness = 2;
/// A longer step in one frame is the tracker's correction, not the hand's motion.
constexpr float longest_step = 0.7F;
/// The hand comes back after a swipe, and that is not another.
constexpr double return_seconds = 0.7;
constexpr double pause_seconds = 0.2;

}  // namespace

void GestureReader::read(std::vector<Hand>& hands, const Motion& motion, double time) {
  std::erase_if(histories_, [&](const auto& history) {
    return std::ranges::count(hands, history.first, &Hand::id) == 0;
  });
  for (Hand& hand : hands) {
    History& history = histories_[hand.id];
    hand.posture =
        history.steady_posture(hand.skeleton ? posture_of(*hand.skeleton) : std::nullopt, time);
    hand.swipe = history.swipe(hand.box, motion, time);
  }
}

std::optional<Posture> GestureReader::History::steady_posture(std::optional<Posture> seen,
                                                              double time) {
  if (seen != pending) pending_since = time;
  pending = seen;
  if (time - pending_since >= posture_seconds) posture = pending;
  return posture;
}

std::optional<Swipe> GestureReader::History::swipe(const Box& box, const Motion& motion,
                                                   double time) {
  const Point place = centre(box);
  const Point by_camera = Point(motion.camera * cv::Vec3f(place.x, place.y, 1)) +
                          (path.empty() ? Point() : path.back().by_camera);
  const float needed =
      swipe_length * FlowField::cell_side * std::min(motion.moving.rows, motion.moving.cols);
  if (!path.empty() &&
      length(place - path.back().in_picture) >
          longest_step * needed * std::max(1.0F, motion.seconds * usual_frame_rate))
    path.clear();
  path.push_back({time, place, by_camera});
  while (time - path.front().time > swipe_seconds) path.pop_front();

  // A turn of the head moves a resting hand in the picture, and a turn of the body moves it through
  // the scene. Only the arm moves it in both.
  const Point in_picture = place - path.front().in_picture;
  const Point in_scene = in_picture - (by_camera - path.front().by_camera);
  const bool sideways = std::abs(in_scene.x) > std::abs(in_scene.y);
  const Point direction = sideways ? Point(std::copysign(1.0F, in_scene.x), 0)
                                   : Point(0, std::copysign(1.0F, in_scene.y));
  const float travel = std::min(in_scene.dot(direction), in_picture.dot(direction));
  if (stroke == direction && time - stroke_time < pause_seconds) {
    if (travel > needed / 2) stroke_time = time;
    return std::nullopt;
  }
  if (travel < needed || travel < straightness * std::abs(in_scene.cross(direction)))
    return std::nullopt;
  if (stroke == -direction && time - stroke_time < return_seconds) {
    path.clear();
    return std::nullopt;
  }
  stroke = direction;
  stroke_time = time;
  if (sideways) return direction.x < 0 ? Swipe::left : Swipe::right;
  return direction.y < 0 ? Swipe::up : Swipe::down;
}

}  // namespace tangible
