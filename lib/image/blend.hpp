#pragma once

#include <opencv2/core.hpp>

#include "image/frame_view.hpp"

namespace tangible {

/// Lays a premultiplied BGRA picture over a frame, in the frame's own format. The frame's memory
/// must be writable. `corner` is in the visible picture, which must contain the overlay.
void blend_onto(const FrameView& frame, const cv::Mat4b& overlay, cv::Point corner);

}  // namespace tangible
