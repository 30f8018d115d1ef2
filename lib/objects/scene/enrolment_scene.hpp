#pragma once

#include "geometry/camera.hpp"
#include "geometry/mesh.hpp"

namespace tangible {

/// A hand-held video around an object on the sheet, with its exact truth. The camera circles
/// twice, and rises as it does.
class EnrolmentScene {
 public:
  struct Settings {
    int seed = 0;  ///< picks the table, the light, and how the object stands
    cv::Size size{960, 720};
    /// Adds lens distortion, a drifting exposure and colour, blurred frames and a passing shadow.
    bool rough = false;
  };

  /// An empty mesh leaves the sheet bare.
  EnrolmentScene(Mesh mesh, const Settings& settings);

  /// `along` runs from 0 to 1 over the video.
  [[nodiscard]] Pose table_to_camera(float along) const;
  [[nodiscard]] cv::Mat3b render(float along) const;

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const Pose& mesh_to_table() const { return mesh_to_table_; }

 private:
  void cast_shadow(const Vector3& towards_light, float depth);
  void roughen(float along, cv::Mat3b& picture) const;

  Settings settings_;
  Camera camera_;
  Mesh mesh_;  ///< in the table's frame
  Pose mesh_to_table_ = Pose::Identity();
  Vector3 towards_light_;
  cv::Mat3b top_;
  cv::Mat2f lens_;  ///< where each pixel is in the ideal picture
};

}  // namespace tangible
