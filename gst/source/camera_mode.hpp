#pragma once

#include <gst/gst.h>

#include <opencv2/core/types.hpp>

namespace tangible {

/// Of a camera's modes that are quick enough to track in, the nearest to that size and rate. If
/// none is, the quickest. Null if it has no raw or JPEG mode that the trackers can use.
GstCaps* choose_camera_mode(const GstCaps* modes, cv::Size size, int rate);

}  // namespace tangible
