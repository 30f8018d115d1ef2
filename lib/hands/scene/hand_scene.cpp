#include "hands/scene/hand_scene.hpp"

#include <opencv2/imgproc.hpp>

#include "hands/scene/gesture_script.hpp"
#include "scene/figure_renderer.hpp"

namespace tangible {
namespace {

constexpr int desk_side = 1024;
/// Larger shots are drawn at this height and enlarged.
constexpr int max_drawn_side = 720;

cv::Mat3b paint_desk(Random random) {
  const cv::Size size(desk_side, desk_side);
  // Drawn first, as compilers differ in the order in which they work out operands.
  const cv::Mat1f fine = smooth_noise(size, {12, 3}, random);
  const cv::Mat1f grain = 1 + 0.06 * smooth_noise(size, {160, 7}, random) + 0.03 * fine;
  const std::array<cv::Vec3f, 3> tops{{{120, 140, 150}, {150, 128, 92}, {176, 178, 170}}};
  const cv::Vec3f top = random.pick(tops);
  cv::Mat3b desk(size);
  std::transform(grain.begin(), grain.end(), desk.begin(),
                 [&](float shade) { return top * shade; });
  for (int thing = 0; thing < 40; ++thing) {
    const Point middle{random.uniform(0, desk_side), random.uniform(0, desk_side)};
    const cv::Size2f extent{random.uniform(30, 130), random.uniform(20, 90)};
    const cv::RotatedRect place(middle, extent, random.uniform(0, 180));
    const cv::Scalar colour{random.uniform(20, 200), random.uniform(40, 220),
                            random.uniform(60, 240)};
    if (thing % 3 == 0) {
      cv::ellipse(desk, place, colour, cv::FILLED, cv::LINE_AA);
    } else {
      std::array<Point, 4> corners;
      place.points(corners.data());
      cv::fillConvexPoly(desk, std::vector<cv::Point>(corners.begin(), corners.end()), colour,
                         cv::LINE_AA);
    }
  }
  return desk;
}

/// Swings between -1 and 1 at a pace and phase of its own.
float swing(double time, Random& random) {
  const double pace = random.uniform(0.9F, 1.7F);
  return static_cast<float>(std::sin(time * pace + random.uniform(0, 7)));
}

HandPose pose_at(double time, float side, Random& random) {
  HandPose pose;
  const float closing = std::clamp(0.3F + swing(time, random), 0.05F, 0.95F);
  for (int finger = 0; finger < 4; ++finger) {
    const float curl = finger == 0 ? 0.05F : closing;
    pose.fingers[finger] = {1.4F * curl, 1.7F * curl};
  }
  pose.spread = 0.16F * (1 - closing);
  pose.thumb_opposition = 0.7F * closing;
  pose.thumb_curl = 0.5F * closing;
  pose.wrist_lift = 0.25F;
  pose.twist = 0.35F + 0.3F * swing(time, random);
  pose.pitch = 0.35F;
  pose.roll = 0.25F * side + 0.15F * swing(time, random);
  pose.left = side < 0;
  return pose;
}

}  // namespace

HandScene::HandScene(const Settings& settings)
    : settings_(settings), desk_(paint_desk(Random(settings.seed))) {}

HandScene::Shot HandScene::render(double time, cv::Size size) const {
  const float enlargement =
      std::max(1.0F, static_cast<float>(std::min(size.width, size.height)) / max_drawn_side);
  const cv::Size drawn = cv::Size2f(size) / enlargement;
  const auto unit = static_cast<float>(std::min(drawn.width, drawn.height));
  // The same draws on every frame, so that each swing keeps its pace and phase.
  Random random(settings_.seed, 1);

  Shot shot;
  const GestureMoment act =
      settings_.gestures ? GestureMoment::at(time, settings_.seed) : GestureMoment();
  const Point gaze =
      Point(desk_side, desk_side) / 2 + Point{swing(time, random), swing(time, random)} * 25;
  cv::Matx23d camera = cv::getRotationMatrix2D_(gaze, 2 * swing(time, random), unit / 600);
  camera(0, 2) += drawn.width / 2.0 - gaze.x + act.desk_shift.x * unit;
  camera(1, 2) += drawn.height / 2.0 - gaze.y + act.desk_shift.y * unit;
  cv::warpAffine(desk_, shot.rgb, camera, drawn, cv::INTER_LINEAR, cv::BORDER_REFLECT);

  const HandLook look{.skin = skin_tone(random.uniform(0, 1)),
                      .sleeve_from = random.uniform(8, 30)};
  const auto add_hand = [&](int index, const HandPose& pose, Point wrist, float pixels_per_cm) {
    const RenderedFigure figure =
        render_figure(build_figure(pose, look), {drawn, wrist, pixels_per_cm}, Random(index));
    composite(figure.image, shot.rgb);
    const Box whole = bounding_box(figure.outline);
    if (const Box visible = whole & bounds_of(drawn); 2 * visible.area() >= whole.area())
      shot.hands.push_back(
          {index + 1, scaled(visible, enlargement), 1, {}, act.posture, act.swipe});
  };
  if (settings_.gestures) {
    add_hand(0, act.pose, centre(bounds_of(drawn)) + (act.hand_shift + Point(0, 0.14F)) * unit,
             unit / 62);
  }
  for (int index = 0; index < settings_.hands && !settings_.gestures; ++index) {
    const float lane = 1 - (index + 0.5F) / settings_.hands;
    const HandPose pose = pose_at(time, index % 2 == 0 ? 1 : -1, random);
    const Point wrist{drawn.width * (lane + 0.2F * swing(time, random) / settings_.hands),
                      drawn.height * (0.68F + 0.16F * swing(time, random))};
    add_hand(index, pose, wrist, unit / 62 * std::min(1.0F, 2.5F / settings_.hands));
  }
  if (drawn != size) cv::resize(shot.rgb, shot.rgb, size);
  return shot;
}

}  // namespace tangible
