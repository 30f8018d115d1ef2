#include "train/picture.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/file_error.hpp"

namespace tangible {
namespace {

constexpr int max_kept_side = 512;

}  // namespace

cv::Mat3b kept_form(const cv::Mat& bgr) {
  const double scale =
      std::min(1.0, static_cast<double>(max_kept_side) / std::max(bgr.cols, bgr.rows));
  cv::Mat3b rgb;
  cv::resize(bgr, rgb,
             {std::max(16, cvRound(bgr.cols * scale)), std::max(16, cvRound(bgr.rows * scale))}, 0,
             0, cv::INTER_AREA);
  cv::cvtColor(rgb, rgb, cv::COLOR_BGR2RGB);
  return rgb;
}

Picture::Picture(const cv::Mat& image) : levels{image} {
  while (std::min(levels.back().cols, levels.back().rows) >= 16) {
    cv::Mat half;
    cv::resize(levels.back(), half, {}, 0.5, 0.5, cv::INTER_AREA);
    levels.push_back(half);
  }
}

}  // namespace tangible
