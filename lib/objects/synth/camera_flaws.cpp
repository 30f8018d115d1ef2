#include "objects/synth/camera_flaws.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace tangible {

void smear(cv::Mat& picture, Point motion) {
  if (length(motion) <= 1) return;
  const int steps = cvCeil(length(motion)) + 1;
  cv::Mat1f kernel(2 * (steps / 2) + 1, 2 * (steps / 2) + 1, 0.0F);
  for (int step = -steps; step <= steps; ++step)
    kernel(cv::Point(steps / 2, steps / 2) + cv::Point(motion * (0.5F * step / steps))) += 1;
  cv::filter2D(picture, picture, -1, kernel / (2 * steps + 1));
}

CameraFlaws CameraFlaws::random(Random& random) {
  CameraFlaws flaws;
  const float warmth = random.normal(0.1F);
  const float exposure =
      random.chance(0.15F) ? random.uniform(0.4F, 0.8F) : random.uniform(0.85F, 1.45F);
  flaws.gain = cv::Vec3f(1 + warmth, 1 + random.normal(0.03F), 1 - 1.3F * warmth) * exposure;
  flaws.gamma = std::exp(random.normal(0.18F));
  flaws.blur = random.chance(0.5F) ? 0 : random.log_uniform(0.35F, 1.4F);
  flaws.sharpening = random.chance(0.7F) ? 0 : random.uniform(0.2F, 1.2F);
  if (random.chance(0.15F))
    flaws.motion = Point{random.normal(1), random.normal(1)} * random.log_uniform(1.5F, 5);
  flaws.noise = random.log_uniform(0.4F, 7);
  flaws.jpeg_quality = random.chance(0.45F) ? 0 : 45 + random.below(50);
  flaws.grey = random.chance(0.18F);
  return flaws;
}

void CameraFlaws::apply(cv::Mat3b& picture, Random& random) const {
  smear(picture, motion);
  if (blur > 0) cv::GaussianBlur(picture, picture, {}, blur);
  if (sharpening > 0) {
    cv::Mat3b soft;
    cv::GaussianBlur(picture, soft, {5, 5}, 0);
    cv::addWeighted(picture, 1 + sharpening, soft, -sharpening, 0, picture);
  }
  cv::Mat3b tones(1, 256);
  for (int level = 0; level < 256; ++level)
    tones(level) = gain * (255 * std::pow(level / 255.0F, gamma));
  cv::LUT(picture, tones, picture);
  cv::Mat grain(picture.size(), CV_16SC3);
  random.fill_normal(grain, 0, noise);
  cv::add(picture, grain, picture, {}, CV_8U);
  if (jpeg_quality > 0) {
    std::vector<std::uint8_t> jpeg;
    cv::cvtColor(picture, picture, cv::COLOR_RGB2BGR);
    cv::imencode(".jpg", picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, jpeg_quality});
    cv::cvtColor(cv::imdecode(jpeg, cv::IMREAD_COLOR), picture, cv::COLOR_BGR2RGB);
  }
  if (grey) {
    cv::Mat1b luma;
    cv::cvtColor(picture, luma, cv::COLOR_RGB2GRAY);
    cv::cvtColor(luma, picture, cv::COLOR_GRAY2RGB);
  }
}

}  // namespace tangible
