#pragma once

#include "core/random.hpp"
#include "geometry/box.hpp"

namespace tangible {

/// Blurs a picture along a line.
void smear(cv::Mat& picture, Point motion);

/// What a camera and a codec do to a picture.
struct CameraFlaws {
  static CameraFlaws random(Random& random);
  void apply(cv::Mat3b& picture, Random& random) const;

  cv::Vec3f gain{1, 1, 1};
  float gamma = 1;
  float blur = 0;
  float sharpening = 0;
  Point motion;  ///< in pixels, while the shutter is open
  float noise = 0;
  int jpeg_quality = 0;  ///< 0 for none
  bool grey = false;
};

}  // namespace tangible
