#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace tangible {

/// The coverage of a line of text with a margin, `height` pixels high. `stretch` widens it. Recent
/// texts are remembered, so the pixels must not be changed.
cv::Mat1b lettering(const std::string& text, int height, double stretch);

}  // namespace tangible
