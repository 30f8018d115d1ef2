#pragma once

#include <vector>

#include "hands/motion/optical_flow.hpp"

namespace tangible {

/// The affine flow that most of the textured picture follows, from (x, y, 1) to a shift.
cv::Matx23f fit_camera_motion(const FlowField& flow);

/// Clusters the flow that the camera does not explain into layers, and returns the connected parts
/// of those that move and could be a hand on its arm by their size, as cells of the previous frame.
std::vector<std::vector<cv::Point>> find_moving_parts(const FlowField& flow,
                                                      const cv::Matx23f& camera);

}  // namespace tangible
