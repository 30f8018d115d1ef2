#pragma once

#include <optional>

#include "image/analysis.hpp"
#include "image/point_sampler.hpp"

namespace tangible {

/// Gives each frame of a stream its Analysis: a clock that survives bad timestamps, and a new scene
/// after a cut or a long gap.
class SceneClock {
 public:
  static constexpr double gap_seconds = 2;
  /// For a stream that does not state its rate.
  static constexpr double assumed_step = 1.0 / 30;

  /// `usual_step` stands in, in seconds, where timestamps are missing or repeated.
  Analysis tick(const FrameView& frame, std::optional<double> timestamp, double usual_step);
  /// The next frame begins a new scene.
  void reset() { follows_ = false; }

 private:
  bool is_cut(const FrameView& frame);

  Analysis last_;
  std::optional<double> timestamp_;
  bool follows_ = false;
  PointSamples before_;
  PointSamples now_;
};

}  // namespace tangible
