#pragma once

#include <opencv2/core.hpp>
#include <vector>

// OpenCV has these too, but setting them up costs it far more than a small mask's pixels do.

namespace tangible {

/// Finds connected parts of masks, and keeps its memory between them.
class BlobFiller {
 public:
  enum class Touch { sides, corners };
  struct Run {
    int y;
    int begin;
    int end;
  };

  /// Sets the blob of the seed's value to another value. Its runs last until the next call.
  const std::vector<Run>& fill(cv::Mat1b& mask, cv::Point seed, std::uint8_t value, Touch touch);

 private:
  std::vector<Run> runs_;
};

/// 255 where the value is greater than `level`, and 0 elsewhere.
void mark_above(const cv::Mat1b& values, int level, cv::Mat1b& mask);

/// Morphological closing with a square of 3x3.
void close_gaps(cv::Mat1b& mask, cv::Mat1b& scratch);

}  // namespace tangible
