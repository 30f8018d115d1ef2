#include "train/rendered_hands.hpp"

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "scene/figure_renderer.hpp"

namespace tangible {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

enum class Gesture { open, pointing, grip, pinch, fist, any };

HandPose::Finger curled(float amount, Random& random) {
  return {1.4F * amount + random.normal(0.1F),
          std::max(0.0F, 1.7F * amount + random.normal(0.12F))};
}

HandPose random_pose(Gesture gesture, Random& random) {
  HandPose pose;
  pose.spread = random.uniform(0, 0.22F);
  pose.thumb_opposition = random.uniform(0.4F, 1);
  pose.thumb_curl = random.uniform(0.1F, 0.8F);
  const float closed = random.uniform(0.8F, 1.05F);
  const float relaxed = random.uniform(0, 0.25F);
  const float holding = random.uniform(0.25F, 0.7F);
  for (int finger = 0; finger < 4; ++finger) {
    const std::array by_gesture{relaxed, finger == 0 ? relaxed / 2 : closed,
                                holding, finger == 0 ? 0.45F : 1.4F * holding,
                                closed,  random.chance(0.5F) ? relaxed : closed};
    pose.fingers[finger] = curled(by_gesture[static_cast<int>(gesture)], random);
  }
  if (gesture == Gesture::open || random.chance(0.25F)) {
    pose.thumb_opposition = random.uniform(0, 0.7F);
    pose.thumb_curl = random.uniform(-0.1F, 0.35F);
  }
  pose.wrist_lift = random.uniform(-0.3F, 0.8F);
  pose.wrist_turn = random.normal(0.22F);
  pose.elbow_bend = random.uniform(-0.2F, 1.2F);
  pose.left = random.chance(0.5F);
  // Most are seen as their owner sees them: from behind and the thumb's side, reaching away.
  const bool own = random.chance(0.75F);
  pose.twist = own ? random.uniform(-0.3F, 1.5F) : random.around_zero(pi);
  pose.pitch = own ? random.uniform(0, 1) : random.around_zero(0.7F);
  return pose;
}

cv::Vec3f random_colour(Random& random) {
  const float grey = random.log_uniform(0.08F, 1);
  const float colourful = random.chance(0.5F) ? 0.08F : 0.8F;
  const auto channel = [&] { return grey * (1 - random.uniform(0, colourful)); };
  return {channel(), channel(), channel()};
}

HandLook random_look(Random& random) {
  HandLook look;
  const float pallor = random.normal(0.04F);
  look.skin =
      skin_tone(random.uniform(0, 1)).mul({1, 1 + pallor, 1 + pallor + random.normal(0.06F)});
  look.sleeve = random_colour(random);
  look.sleeve_from = random.chance(0.3F) ? random.uniform(0, 5) : random.uniform(10, 50);
  look.watch = random.chance(0.15F);
  look.thickness = random.uniform(0.95F, 1.22F);
  return look;
}

void add_held_thing(HandFigure& figure, Random& random) {
  const cv::Vec3f reach(random.normal(3.5F), random.normal(3.5F), random.normal(2));
  const float radius = random.log_uniform(0.6F, 3.6F);
  figure.limbs.push_back({figure.grasp - reach * random.uniform(0, 1), figure.grasp + reach * 1.5F,
                          radius, radius * random.uniform(0.7F, 1.1F), random_colour(random),
                          false});
}

}  // namespace

Picture render_random_hand(Random random) {
  constexpr std::array gestures{Gesture::open, Gesture::open, Gesture::pointing, Gesture::pointing,
                                Gesture::grip, Gesture::grip, Gesture::grip,     Gesture::pinch,
                                Gesture::fist, Gesture::any};
  const Gesture gesture = random.pick(gestures);
  const HandPose pose = random_pose(gesture, random);
  HandFigure figure = build_figure(pose, random_look(random));
  if ((gesture == Gesture::grip || gesture == Gesture::pinch) && random.chance(0.55F))
    add_held_thing(figure, random);

  const FigureView view{
      .size = {176, 288},
      .wrist = {88, 104},
      .pixels_per_cm = 4.8F,
      .distance = random.log_uniform(35, 100),
      .to_light = {random.normal(0.7F), random.normal(0.7F), random.uniform(-0.1F, 1)},
      .ambient = random.uniform(0.4F, 0.9F),
      .gloss = random.uniform(0, 0.16F)};
  const RenderedFigure rendered = render_figure(figure, view, random);
  cv::Mat4b image;
  cv::resize(rendered.image, image, {}, 0.5, 0.5, cv::INTER_AREA);
  Picture picture(image);
  cv::resize(rendered.skin, picture.skin, image.size(), 0, 0, cv::INTER_AREA);
  for (const Point& point : rendered.outline) picture.outline.push_back(point / 2);
  picture.boxes = {bounding_box(picture.outline)};
  return picture;
}

}  // namespace tangible
