#include "image/paint.hpp"

#include <opencv2/imgproc.hpp>

namespace tangible {

void composite(const cv::Mat4b& over, cv::Mat3b& under) {
  for (int y = 0; y < under.rows; ++y) {
    const cv::Vec4b* top = over[y];
    cv::Vec3b* bottom = under[y];
    for (int x = 0; x < under.cols; ++x) {
      const int clear = 255 - top[x][3];
      if (clear == 255) continue;
      for (int c = 0; c < 3; ++c)
        bottom[x][c] = cv::saturate_cast<uchar>(top[x][c] + bottom[x][c] * clear / 255);
    }
  }
}

cv::Mat1f smooth_noise(cv::Size size, cv::Size2f grain, Random& random) {
  cv::Mat1f coarse(cvCeil(size.height / grain.height) + 1, cvCeil(size.width / grain.width) + 1);
  random.fill_normal(coarse, 0, 1);
  cv::Mat1f noise;
  cv::resize(coarse, noise, size, 0, 0, cv::INTER_CUBIC);
  return noise;
}

}  // namespace tangible
