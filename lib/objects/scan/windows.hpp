#pragma once

#include <opencv2/imgproc.hpp>

namespace tangible {

inline cv::Mat1f window_mean(const cv::Mat1f& image, int side) {
  cv::Mat1f mean;
  cv::blur(image, mean, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
  return mean;
}

/// An image with its mean and variance in a square around each pixel.
struct Windows {
  Windows(const cv::Mat1f& pixels, int window_side)
      : image(pixels), side(window_side), mean(window_mean(image, side)) {
    variance = covariance(*this);
  }

  [[nodiscard]] cv::Mat1f covariance(const Windows& other) const {
    return window_mean(image.mul(other.image), side) - mean.mul(other.mean);
  }

  cv::Mat1f image;
  int side;
  cv::Mat1f mean;
  cv::Mat1f variance;
};

inline cv::Mat grown(const cv::Mat& image, int side) {
  cv::Mat result;
  cv::dilate(image, result, cv::Mat1b::ones(side, side));
  return result;
}

inline cv::Mat shrunk(const cv::Mat& image, int side) {
  cv::Mat result;
  cv::erode(image, result, cv::Mat1b::ones(side, side));
  return result;
}

}  // namespace tangible
