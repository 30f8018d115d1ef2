#include "support/images.hpp"

#include <hwy/targets.h>

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "train/image_file.hpp"

namespace tangible::test {

cv::Mat3b texture(cv::Size size, int seed) {
  Random random(seed);
  const cv::Mat1f fine = smooth_noise(size, {6, 6}, random);
  const cv::Mat1f light = 128 + 30 * smooth_noise(size, {20, 20}, random) + 20 * fine;
  std::vector<cv::Mat1b> colours(3);
  for (cv::Mat1b& colour : colours)
    colour = cv::Mat(light + 12 * smooth_noise(size, {30, 30}, random));
  cv::Mat3b image;
  cv::merge(colours, image);
  return image;
}

cv::Mat3b desk_picture() { return read_photo(TANGIBLE_SOURCE_DIR "/tests/support/desk.jpg"); }

WorkingImage working_image_of(const cv::Mat& bgr) {
  WorkingImage image;
  FrameReader().read(FrameView::of(bgr), image);
  return image;
}

WorkingImage working_image_of(const HandScene::Shot& shot) {
  cv::Mat bgr;
  cv::cvtColor(shot.rgb, bgr, cv::COLOR_RGB2BGR);
  return working_image_of(bgr);
}

HandModel shipped_model() { return HandModel::load(TANGIBLE_SOURCE_DIR "/lib/models/hands.model"); }

void for_each_instruction_set(const std::function<void()>& work) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    work();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace tangible::test
