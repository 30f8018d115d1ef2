#pragma once

#include <opencv2/core.hpp>

#include "core/random.hpp"

namespace tangible {

/// A random table top in RGB: wood, stone, cloth, checks or plain paint.
cv::Mat3b paint_table_top(cv::Size size, Random random);

}  // namespace tangible
