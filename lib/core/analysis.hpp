#pragma once

#include <opencv2/core/types.hpp>

namespace tangible {

/// The grid and clock that a frame's results refer to. The grid always spans the whole picture, so
/// scaling the video leaves the results valid. Any other change of geometry drops them.
struct Analysis {
  cv::Size size;
  double time = 0;  ///< seconds; never runs backwards, whatever the timestamps do
  float step = 0;   ///< since the previous frame
  int scene = 0;    ///< changes when a frame does not follow from the last
};

}  // namespace tangible
