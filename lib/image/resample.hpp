#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "geometry/box.hpp"
#include "image/plane.hpp"

namespace tangible {

/// How one axis is resampled: by area when shrinking, linearly when growing. The span may reach
/// past the source, whose edge samples then repeat.
struct ResampleAxis {
  /// The horizontal pass writes up to this many floats past its targets.
  static constexpr int slack = 16;

  /// For the horizontal pass.
  void plan(int source_count, float span_begin, float span_length, int target_count);
  /// For the vertical pass. A span that shrinks fourfold or more is read at only two rows a target,
  /// which spares most of the memory traffic.
  void plan_rows(int source_count, float span_begin, float span_length, int target_count);

  /// The floats that a row for the horizontal pass needs, with the slack after its samples.
  [[nodiscard]] std::size_t row_floats(int step) const {
    return static_cast<std::size_t>(source_length + band_length + slack) * step;
  }

  int count = 0;

  int taps = 0;
  int tap_pitch = 1;     ///< source samples from tap to tap
  int source_begin = 0;  ///< the source samples that are read start here
  int source_length = 0;
  bool whole_steps = false;         ///< each target is the plain mean of the next `taps` samples
  std::vector<std::int32_t> first;  ///< per target, counted from `source_begin`
  std::vector<float> weights;       ///< `taps` per target

  /// The same weights as a banded matrix, for the horizontal pass: for each block of targets, a
  /// row of weights per source sample from the block's first. This is quicker than gathering.
  static constexpr int block = 8;
  int band_length = 0;
  std::vector<float> bands;
  std::vector<std::int32_t> band_first;

 private:
  /// Returns false if that is planned already.
  bool plan_taps(int source_count, float span_begin, float span_length, int target_count);
  void plan_bands();

  std::tuple<int, float, float, int> planned_;
};

/// What the vertical pass reads. It reads nothing past that, so it is safe on a caller's frame.
struct SourceRows {
  const void* top;   ///< in row 0
  int sample_bytes;  ///< samples of 1 or 2 bytes are unsigned, and those of 4 are floats
  std::ptrdiff_t stride_bytes;
  int length;        ///< after the halvings
  int halvings = 0;  ///< each averages pairs of neighbours
};

/// The vertical pass for target row `y`. `target` needs room for the row before its halvings.
void blend_rows(const SourceRows& source, const ResampleAxis& rows, int y, float* target);

/// The horizontal pass. `row` starts at `source_begin` and holds a sample every `step` floats.
void blend_columns(const float* row, int step, const ResampleAxis& columns, float* target);

/// Both passes, for planes.
class Resampler {
 public:
  void plan(cv::Size source, const Box& region, cv::Size target);

  /// Writes target row `y`, and up to the slack after it.
  template <class Sample>
  void row(const Plane<Sample>& source, int y, float* target) {
    constexpr int bytes = sizeof(Sample);
    // The plane's spare samples make up the last vector.
    const auto length =
        static_cast<int>(cv::alignSize(columns_.source_length, ResampleAxis::block));
    blend_rows({source[0] + columns_.source_begin, bytes, source.stride() * bytes, length}, rows_,
               y, blended_.data());
    blend_columns(blended_.data(), 1, columns_, target);
  }

 private:
  ResampleAxis columns_;
  ResampleAxis rows_;
  std::vector<float> blended_;
};

}  // namespace tangible
