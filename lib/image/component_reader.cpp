#include "image/component_reader.hpp"

namespace tangible {
namespace {

/// The processor sees a row coming only after it has waited for the start of it.
void prefetch(const SourceRows& source, const ResampleAxis& rows, int y) {
  constexpr int line_bytes = 64;
  constexpr int start_bytes = 1024;
  const int bytes = std::min(source.length * source.sample_bytes << source.halvings, start_bytes);
  for (int tap = 0; tap < rows.taps; ++tap) {
    const char* row =
        static_cast<const char*>(source.top) +
        (rows.source_begin + rows.first[y] + tap * rows.tap_pitch) * source.stride_bytes;
    for (int at = 0; at < bytes; at += line_bytes) __builtin_prefetch(row + at);
  }
}

}  // namespace

void ComponentReader::plan(const FrameView& frame, int index, const Box& region, cv::Size size) {
  component_ = frame.components[index];
  sample_bytes_ = frame.sample_bytes;
  const Box visible = region + Point(frame.visible.tl());
  const auto [across, down] =
      std::pair(component_.subsampling.width, component_.subsampling.height);

  // Halving a row costs far less than weighing each of its samples. It blurs a little unless it
  // fits the target's pixels exactly, which chroma can bear.
  const auto may_halve = [&](int merged) {
    const float ratio = visible.width / merged / size.width;
    return component_.step == 1 && frame.visible.br().x >= 2 * merged &&
           (ratio >= (across > 1 ? 2 : 3) || (ratio == 2 && visible.x == 0));
  };
  for (halvings_ = 0; may_halve(across << halvings_);) ++halvings_;

  const int merged = across << halvings_;
  columns_.plan(cv::divUp(frame.visible.br().x, across) >> halvings_, visible.x / merged,
                visible.width / merged, size.width);
  rows_.plan_rows(cv::divUp(frame.visible.br().y, down), visible.y / down, visible.height / down,
                  size.height);
  own_blend_.resize(columns_.row_floats(component_.step << halvings_));
  values_.resize(size.width + ResampleAxis::slack);
}

const float* ComponentReader::row(int y, const ComponentReader* earlier) {
  if (earlier != nullptr && earlier->component_.plane == component_.plane &&
      earlier->component_.step == component_.step) {
    blend_ = earlier->blend_;
  } else {
    const int begin = columns_.source_begin * component_.step << halvings_;
    const SourceRows source{component_.plane + begin * sample_bytes_, sample_bytes_,
                            component_.stride, columns_.source_length * component_.step, halvings_};
    if (y + 1 < rows_.count) prefetch(source, rows_, y + 1);
    blend_rows(source, rows_, y, own_blend_.data());
    blend_ = own_blend_.data();
  }
  const float* samples = blend_ + component_.offset;
  if (columns_.whole_steps && columns_.taps == 1 && component_.step == 1) return samples;
  blend_columns(samples, component_.step, columns_, values_.data());
  return values_.data();
}

}  // namespace tangible
