#pragma once

#include <vector>

#include "image/frame_view.hpp"
#include "image/resample.hpp"

namespace tangible {

/// Resamples one component of a frame, a row at a time.
class ComponentReader {
 public:
  /// `region` is in the visible picture's pixels, and may reach outside it.
  void plan(const FrameView& frame, int index, const Box& region, cv::Size size);

  /// Valid until the next call, and followed by a vector's slack. `earlier` may be the reader of
  /// the component before, which has just read this row: packed components share half the work.
  const float* row(int y, const ComponentReader* earlier = nullptr);

 private:
  FrameView::Component component_;
  int sample_bytes_ = 1;
  int halvings_ = 0;  ///< of each row, before `columns_` applies
  ResampleAxis columns_;
  ResampleAxis rows_;
  std::vector<float> own_blend_;
  const float* blend_ = nullptr;  ///< the latest row after the vertical pass
  std::vector<float> values_;
};

}  // namespace tangible
