#pragma once

#include <memory>

#include "core/recycler.hpp"
#include "hands/motion/motion_segmenter.hpp"
#include "hands/skin/skin_classifier.hpp"

namespace tangible {

struct Skin {
  static constexpr float pixel_side = 1 << skin_level;

  cv::Mat1b probability;  ///< 0..255
  cv::Mat1b mask;         ///< the skin blobs that overlap the moving foreground, or all of them
};

class SkinSegmenter {
 public:
  explicit SkinSegmenter(SkinModel model) : model_(std::move(model)) {}

  /// `motion` may be null.
  std::shared_ptr<const Skin> segment(const WorkingImage& image, const Motion* motion,
                                      double threshold);

 private:
  SkinModel model_;
  SkinClassifier classifier_;
  Recycler<Skin> results_;
};

/// Clears each blob of `mask` that touches no cell of `foreground`, a coarser mask of the same
/// frame.
void keep_blobs_under(const cv::Mat1b& foreground, cv::Mat1b& mask);

}  // namespace tangible
