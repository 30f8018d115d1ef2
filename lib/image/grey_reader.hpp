#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "image/frame_view.hpp"
#include "image/resample.hpp"

namespace tangible {

/// Reads a frame's brightness at a small size, as cheaply as can be: only its luma or green, and
/// only every few rows of a large frame.
class GreyReader {
 public:
  void read(const FrameView& frame, cv::Size size, cv::Mat1b& grey);

 private:
  ResampleAxis columns_;
  ResampleAxis rows_;
  std::vector<float> blended_;
  Plane<float> values_;
};

}  // namespace tangible
