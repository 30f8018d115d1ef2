#include "scene/hand_figure.hpp"

#include <opencv2/core/affine.hpp>

namespace tangible {
namespace {

using cv::Vec3f;

struct FingerBuild {
  Vec3f knuckle;
  std::array<float, 3> bones;
  float radius;
};

const std::array<FingerBuild, 4> finger_builds{{{{-2.7F, 8.8F, 0.0F}, {4.2F, 2.4F, 1.7F}, 1.05F},
                                                {{-0.6F, 9.1F, 0.3F}, {4.6F, 2.8F, 1.8F}, 1.05F},
                                                {{1.35F, 8.6F, 0.1F}, {4.3F, 2.6F, 1.8F}, 0.98F},
                                                {{3.1F, 7.7F, -0.4F}, {3.4F, 1.9F, 1.6F}, 0.88F}}};

cv::Matx33f turn(float x, float y, float z) { return cv::Affine3f(Vec3f(x, y, z)).rotation(); }
Vec3f mix(const Vec3f& from, const Vec3f& to, float share) { return from + (to - from) * share; }

class FigureBuilder {
 public:
  FigureBuilder(const HandPose& pose, const HandLook& look)
      : pose_(pose), look_(look), pale_(mix(look.skin, {0.88F, 0.62F, 0.54F}, 0.3F)) {}

  HandFigure build() {
    for (int finger = 0; finger < 4; ++finger) add_finger(finger);
    add_thumb();
    add_palm();
    figure_.grasp = {-1.5F, 9.5F, -4};
    const cv::Matx33f wrist = turn(pose_.wrist_lift, 0, 0) * turn(0, 0, pose_.wrist_turn);
    for (Limb& limb : figure_.limbs) limb.is_hand = true;
    transform(wrist);
    add_arm();
    transform(turn(0, 0, pose_.roll) * turn(-pose_.pitch, 0, 0) *
              cv::Matx33f::diag({pose_.left ? -1.0F : 1.0F, 1, 1}) * turn(0, pose_.twist, 0));
    return std::move(figure_);
  }

 private:
  void add(const Vec3f& from, const Vec3f& to, float from_radius, float to_radius,
           const Vec3f& colour, bool is_skin = true) {
    figure_.limbs.push_back(
        {from, to, from_radius * look_.thickness, to_radius * look_.thickness, colour, is_skin});
  }

  void transform(const cv::Matx33f& matrix) {
    for (Limb& limb : figure_.limbs) {
      limb.from = matrix * limb.from;
      limb.to = matrix * limb.to;
    }
    figure_.grasp = matrix * figure_.grasp;
  }

  void add_finger(int index) {
    const FingerBuild& build = finger_builds[index];
    const HandPose::Finger& finger = pose_.fingers[index];
    const std::array bends{finger.knuckle, finger.middle_joint, 0.6F * finger.middle_joint};
    // Fingers close up as they bend at the knuckle.
    const float splay = (1.2F - index) * pose_.spread * std::max(0.0F, std::cos(finger.knuckle));
    cv::Matx33f frame = turn(0, 0, splay);
    Vec3f joint = build.knuckle;
    add({0.5F * joint[0], 1.5F, 0}, joint, 1.55F, build.radius * 1.2F, look_.skin);
    for (int bone = 0; bone < 3; ++bone) {
      frame = frame * turn(-bends[bone], 0, 0);
      const Vec3f next = joint + frame * Vec3f(0, build.bones[bone], 0);
      const float radius = build.radius * (1 - 0.1F * bone);
      add(joint, next, radius, radius - 0.1F, mix(look_.skin, pale_, 0.2F * bone));
      if (bone == 2) {
        const Vec3f back = frame * Vec3f(0, 0, 0.35F);
        add(mix(joint, next, 0.6F) + back, next + back, 0.52F, 0.47F, pale_ * 1.1F);
      }
      joint = next;
    }
  }

  void add_thumb() {
    constexpr std::array bones{4.3F, 3.1F, 2.3F};
    constexpr std::array radii{1.8F, 1.25F, 1.05F, 0.85F};
    Vec3f direction = mix({-0.75F, 0.65F, -0.12F}, {-0.2F, 0.75F, -0.62F}, pose_.thumb_opposition);
    Vec3f joint(-1.7F, 2.0F, -0.7F);
    for (int bone = 0; bone < 3; ++bone) {
      direction = cv::normalize(direction);
      const Vec3f next = joint + direction * bones[bone];
      add(joint, next, radii[bone], radii[bone + 1], look_.skin);
      if (bone == 0) {
        add(next, {-2.3F, 6.8F, -0.2F}, 1.05F, 1.15F, look_.skin);
        add(mix(joint, next, 0.6F), {-1.9F, 5.2F, -0.1F}, 1.4F, 1.3F, look_.skin);
        add({-0.7F, 2.0F, -0.9F}, mix(joint, next, 0.7F) + Vec3f(0.6F, 0, -0.4F), 1.6F, 1.4F,
            pale_);
      }
      joint = next;
      direction += Vec3f(0.75F, 0.15F, -0.1F) * pose_.thumb_curl;
    }
  }

  void add_palm() {
    for (int gap = 0; gap < 3; ++gap) {
      const Vec3f top = mix(finger_builds[gap].knuckle, finger_builds[gap + 1].knuckle, 0.5F);
      add({0.5F * top[0], 1.5F, 0}, top, 1.55F, 1.05F, look_.skin);
      add({0.6F * top[0], 2.5F, -0.6F}, top + Vec3f(0, 0.5F, -0.5F), 1.3F, 1.05F, pale_);
    }
    add({1.6F, 2.0F, -0.7F}, {3.0F, 6.5F, -0.7F}, 1.6F, 1.25F, pale_);
    add({-1, 0.9F, -0.1F}, {1, 0.9F, -0.1F}, 1.85F, 1.85F, look_.skin);
  }

  void add_arm() {
    constexpr float forearm = 25;
    const auto add_forearm = [&](float from, float to, float extra, const Vec3f& colour,
                                 bool is_skin) {
      const auto radius = [&](float along) {
        return 1.85F + extra + 1.7F * std::min(1.0F, along / 19);
      };
      for (const float side : {-0.9F, 0.0F, 0.9F}) {
        add({side, -from, 0}, {side, -to, 0}, radius(from), radius(to), colour, is_skin);
      }
    };
    add_forearm(0, 4, -0.1F, look_.skin, true);
    add_forearm(4, forearm, -0.15F, look_.skin, true);
    if (look_.watch) add_forearm(2.5F, 3, 0.15F, look_.sleeve, false);
    if (look_.sleeve_from < forearm)
      add_forearm(look_.sleeve_from + 2, forearm, 0.7F, look_.sleeve, false);

    const Vec3f elbow(0, -forearm, 0);
    const Vec3f upwards = turn(0, 0, -pose_.elbow_bend) * Vec3f(0, -1, 0);
    add(elbow, elbow + upwards * 30, 4, 4.6F, look_.skin);
    add(elbow + upwards * std::max(0.0F, look_.sleeve_from - forearm), elbow + upwards * 40, 5, 6,
        look_.sleeve, false);
  }

  HandPose pose_;
  HandLook look_;
  Vec3f pale_;  ///< palms and nails
  HandFigure figure_;
};

}  // namespace

HandFigure build_figure(const HandPose& pose, const HandLook& look) {
  return FigureBuilder(pose, look).build();
}

cv::Vec3f skin_tone(float darkness) {
  const Vec3f middle(0.72F, 0.50F, 0.38F);
  return darkness < 0.5F ? mix({0.93F, 0.75F, 0.67F}, middle, 2 * darkness)
                         : mix(middle, {0.30F, 0.19F, 0.14F}, 2 * darkness - 1);
}

}  // namespace tangible
