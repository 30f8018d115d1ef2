#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "geometry/camera.hpp"

namespace tangible {

/// The crossings of the sheet that one picture shows.
struct SheetDetection {
  struct Fit {
    Pose table_to_camera;
    float error;  ///< the root mean square, in pixels
  };

  /// `camera` is of the picture's size.
  [[nodiscard]] Fit fit(const Camera& camera) const;
  /// Drops the crossings that lie much further from their place in that fit than the others.
  void drop_strays(const Camera& camera);

  std::vector<cv::Point3f> places;  ///< in the table's frame
  std::vector<Point> pixels;
};

/// None unless enough crossings show to give a pose.
std::optional<SheetDetection> find_sheet(const cv::Mat1b& grey);

}  // namespace tangible
