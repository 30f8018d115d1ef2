#pragma once

#include <vector>

#include "objects/pose/describe.hpp"

namespace tangible {

/// `top` is centred on the table's origin, and its rows count along y. The lens must not distort.
cv::Mat3b draw_table_top(const cv::Mat3b& top, float pixels_per_metre, const Pose& table_to_camera,
                         const Camera& camera);

/// Objects that rest and then slide on a table, under a passing arm, with their exact poses.
class TableScene {
 public:
  static constexpr std::size_t max_objects = 8;
  static constexpr double resting_seconds = 1;

  struct Shot {
    cv::Mat3b rgb;
    Camera camera;
    std::vector<PlacedObject> placed;  ///< these point into the scene
  };

  /// `seed` picks the table, the camera's angle, the light and the paths. Takes the first objects
  /// that have meshes.
  TableScene(std::vector<KnownObject> objects, int seed, bool with_arm);

  /// Through the camera that is assumed when none is given.
  [[nodiscard]] Shot render(double time, cv::Size size) const;

 private:
  std::vector<KnownObject> objects_;
  int seed_;
  bool with_arm_;
  cv::Mat3b top_;
};

}  // namespace tangible
