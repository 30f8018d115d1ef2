#pragma once

#include <opencv2/core.hpp>

#include "core/random.hpp"

namespace tangible {

/// Lays a premultiplied RGBA image over an RGB one of the same size.
void composite(const cv::Mat4b& over, cv::Mat3b& under);

/// Smooth noise of deviation about 1, with blotches `grain` pixels wide.
cv::Mat1f smooth_noise(cv::Size size, cv::Size2f grain, Random& random);

}  // namespace tangible
