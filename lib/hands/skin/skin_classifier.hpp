#pragma once

#include <vector>

#include "hands/skin/skin_features.hpp"
#include "learn/boosted_trees.hpp"
#include "learn/model_file.hpp"

namespace tangible {

/// One small forest per lighting condition, after Li and Kitani (2013).
struct SkinModel {
  /// More could overflow the 16-bit sums.
  static constexpr std::size_t max_trees = 255;

  struct Forest {
    Lighting lighting;
    std::vector<LevelTree> trees;
  };

  static SkinModel load(const ModelFile& file);
  void save(ModelFile& file) const;

  std::vector<Forest> forests;
};

class SkinClassifier {
 public:
  /// The chance that each pixel at `skin_level` is skin, in 0..255, by the two forests whose
  /// lighting is nearest to the frame's.
  void classify(const SkinModel& model, const WorkingImage& image, cv::Mat1b& probability);

 private:
  SkinFeatures features_;
  Plane<std::int16_t> sums_;
};

}  // namespace tangible
