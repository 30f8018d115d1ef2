#include "hands/skin/skin_segmenter.hpp"

#include <opencv2/imgproc.hpp>

namespace tangible {

std::shared_ptr<const Skin> SkinSegmenter::segment(const WorkingImage& image, const Motion* motion,
                                                   double threshold) {
  const std::shared_ptr<Skin> skin = results_.take();
  classifier_.classify(model_, image, skin->probability);
  cv::compare(skin->probability, std::floor(threshold * 255), skin->mask, cv::CMP_GT);
  if (motion != nullptr) keep_blobs_under(motion->foreground, skin->mask);
  return skin;
}

void keep_blobs_under(const cv::Mat1b& foreground, cv::Mat1b& mask) {
  constexpr std::uint8_t kept = 1;
  const int cell_side = mask.cols / foreground.cols;
  for (int y = 0; y < foreground.rows; ++y) {
    for (int x = 0; x < foreground.cols; ++x) {
      const cv::Point middle(x * cell_side + cell_side / 2, y * cell_side + cell_side / 2);
      if (foreground(y, x) != 0 && mask(middle) == 255) cv::floodFill(mask, middle, kept);
    }
  }
  cv::compare(mask, kept, mask, cv::CMP_EQ);
}

}  // namespace tangible
