#pragma once

#include <string>
#include <vector>

#include "objects/sheet/sheet_views.hpp"

namespace tangible {

struct Calibration {
  Camera camera;      ///< of the views' size
  float error;        ///< the root mean square, in pixels
  float focal_doubt;  ///< one standard deviation, as a share of the focal length
  std::size_t views;
  std::vector<std::string> advice;  ///< how to get a better result, if it is in doubt
};

/// Assumes square pixels, and uses no more distortion terms than the views bear out. Throws
/// FootageError if they are too few or too alike to give a focal length.
Calibration calibrate(std::vector<SheetView> views);

/// Like `locate`, but throws FootageError if the camera is plainly not the one that took the views.
void locate_with_known(std::vector<SheetView>& views, const Camera& camera);

/// The table's pose before a fixed camera. Throws FootageError if the sheet did not lie still.
Pose locate_table(std::vector<SheetView> views, const Camera& camera);

}  // namespace tangible
