#pragma once

#include "geometry/orientation.hpp"

namespace tangible {

/// The grid and clock that a frame's results refer to. The grid always spans the whole picture,
/// upright, so scaling the video leaves the results valid. Any other change of geometry drops them.
struct Analysis {
  cv::Size size;
  double time = 0;            ///< seconds; never runs backwards, whatever the timestamps do
  float step = 0;             ///< since the previous frame
  int scene = 0;              ///< changes when a frame does not follow from the last
  Orientation orientation{};  ///< from the frame as it is stored to the grid
};

}  // namespace tangible
