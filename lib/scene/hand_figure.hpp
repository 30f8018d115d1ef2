#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <vector>

namespace tangible {

/// Angles are in radians. With all at zero, a flat right hand shows its back and points up.
struct HandPose {
  struct Finger {
    float knuckle = 0;
    float middle_joint = 0;
  };

  std::array<Finger, 4> fingers{};  ///< index to little
  float spread = 0;                 ///< between neighbours
  float thumb_opposition = 0;       ///< 0 beside the palm, 1 before it
  float thumb_curl = 0;             ///< 0 to 1
  float wrist_lift = 0;
  float wrist_turn = 0;
  float elbow_bend = 0;
  float twist = 0;  ///< about the forearm; pi shows the palm
  float pitch = 0;  ///< away from the viewer
  float roll = 0;   ///< anticlockwise in the picture
  bool left = false;
};

/// Colours are RGB in 0..1, lengths in centimetres.
struct HandLook {
  cv::Vec3f skin{0.80F, 0.58F, 0.47F};
  cv::Vec3f sleeve{0.2F, 0.25F, 0.4F};
  float sleeve_from = 30;  ///< up the arm from the wrist
  bool watch = false;
  float thickness = 1;
};

/// The hull of two spheres.
struct Limb {
  cv::Vec3f from;
  cv::Vec3f to;
  float from_radius;
  float to_radius;
  cv::Vec3f colour;
  bool is_skin = true;
  bool is_hand = false;
};

/// A hand on its arm, in centimetres from the wrist: x right, y up, z towards the viewer.
struct HandFigure {
  std::vector<Limb> limbs;
  cv::Vec3f grasp;  ///< where a held thing would be
};

HandFigure build_figure(const HandPose& pose, const HandLook& look);

/// From the lightest skin at 0 to the darkest at 1.
cv::Vec3f skin_tone(float darkness);

}  // namespace tangible
