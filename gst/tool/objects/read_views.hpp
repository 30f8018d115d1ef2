#pragma once

#include <string>

#include "objects/sheet/sheet_views.hpp"
#include "tool/video_source.hpp"

namespace tangible {

struct Footage {
  std::vector<SheetView> views;  ///< with square pixels, and perhaps scaled down
  cv::Size size;                 ///< of the video's own frames, upright
  double pixel_aspect = 1;
};

/// Reads a video to its end, and a camera or other live source for `live_seconds`. Throws FileError
/// or FootageError.
Footage read_views(const std::string& input, const CameraMode& mode, double live_seconds);

}  // namespace tangible
