#pragma once

#include <memory>
#include <optional>

#include "core/recycler.hpp"
#include "hands/motion/motion_segmenter.hpp"
#include "hands/skin/skin_classifier.hpp"
#include "hands/skin/skin_learner.hpp"

namespace tangible {

struct Cues;
struct HandFeedback;

struct Skin {
  static constexpr float pixel_side = 1 << skin_level;

  cv::Mat1b probability;  ///< 0..255
  cv::Mat1b mask;         ///< the skin blobs that overlap the moving foreground, or all of them
};

class SkinSegmenter {
 public:
  static constexpr double usual_threshold = 0.5;

  explicit SkinSegmenter(SkinModel model) : model_(std::move(model)) {}

  /// Learns the colours of the hands that the networks confirmed. Call once a frame.
  void learn(const WorkingImage& image, const Cues& cues, const HandFeedback& last);
  void reset() {
    learner_ = {};
    time_.reset();
  }

  /// `motion` may be null.
  std::shared_ptr<const Skin> segment(const WorkingImage& image, const Motion* motion,
                                      double threshold);

 private:
  SkinModel model_;
  SkinClassifier classifier_;
  SkinLearner learner_;
  std::optional<double> time_;
  float untaught_ = 0;  ///< usual frames since the last lesson
  Recycler<Skin> results_;
};

/// Clears each blob of `mask` that touches no cell of `foreground`, a coarser mask of the same
/// frame.
void keep_blobs_under(const cv::Mat1b& foreground, cv::Mat1b& mask);

}  // namespace tangible
