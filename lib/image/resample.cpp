#include "image/resample.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/resample.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

template <class Sample>
HWY_INLINE void blend_typed_rows(const Sample* top, std::ptrdiff_t stride_bytes, int length,
                                 const ResampleAxis& rows, int y, float* HWY_RESTRICT target) {
  const char* bytes =
      reinterpret_cast<const char*>(top) + (rows.source_begin + rows.first[y]) * stride_bytes;
  stride_bytes *= rows.tap_pitch;
  const int whole = length - length % float_lanes;
  // Two rows a pass halve the traffic through `target`.
  for (int tap = 0; tap < rows.taps; tap += 2, bytes += 2 * stride_bytes) {
    const bool pair = tap + 1 < rows.taps;
    const auto* upper = reinterpret_cast<const Sample*>(bytes);
    const auto* lower = reinterpret_cast<const Sample*>(pair ? bytes + stride_bytes : bytes);
    const float upper_weight = rows.weights[y * rows.taps + tap];
    const float lower_weight = pair ? rows.weights[y * rows.taps + tap + 1] : 0;
    for (int x = 0; x < whole; x += float_lanes) {
      Floats sum = load(upper + x) * splat(upper_weight);
      if (pair) sum = hn::MulAdd(load(lower + x), splat(lower_weight), sum);
      store(tap == 0 ? sum : sum + load(target + x), target + x);
    }
    for (int x = whole; x < length; ++x) {
      target[x] = (tap == 0 ? 0 : target[x]) + upper[x] * upper_weight + lower[x] * lower_weight;
    }
  }
}

void blend_any_rows(const void* top, std::size_t sample_bytes, std::ptrdiff_t stride_bytes,
                    int length, const ResampleAxis& rows, int y, float* target) {
  const auto blend = [&](auto* typed) HWY_ATTR {
    blend_typed_rows(typed, stride_bytes, length, rows, y, target);
  };
  if (sample_bytes == 1) return blend(static_cast<const std::uint8_t*>(top));
  if (sample_bytes == 2) return blend(static_cast<const std::uint16_t*>(top));
  blend(static_cast<const float*>(top));
}

void multiply_bands(const float* row, int step, const ResampleAxis& columns,
                    float* HWY_RESTRICT target) {
  constexpr int block = ResampleAxis::block;
  for (int x = 0; x < columns.count; x += float_lanes) {
    const int lane = x % block;
    const float* source = row + columns.first[x - lane] * step;
    const float* weights = &columns.bands[(x - lane) * columns.band_length + lane];
    Floats even = splat(0);
    Floats odd = splat(0);
    for (int along = 0; along < columns.band_length;
         along += 2, source += 2 * step, weights += 2 * block) {
      even = hn::MulAdd(splat(source[0]), load(weights), even);
      odd = hn::MulAdd(splat(source[step]), load(weights + block), odd);
    }
    store(even + odd, target + x);
  }
}

void halve_row(float* row, int length) {
  for (int x = 0; 2 * x < length; x += float_lanes) {
    Floats even;
    Floats odd;
    hn::LoadInterleaved2(floats, row + 2 * x, even, odd);
    store((even + odd) * splat(0.5F), row + x);
  }
}

void blend_columns(const float* row, int step, const ResampleAxis& columns,
                   float* HWY_RESTRICT target) {
  const int pitch = columns.whole_steps ? columns.taps * step : 0;
  if (pitch == 1) {
    for (int x = 0; x < columns.count; x += float_lanes) store(load(row + x), target + x);
  } else if (pitch == 2) {
    for (int x = 0; x < columns.count; x += float_lanes) {
      Floats even;
      Floats odd;
      hn::LoadInterleaved2(floats, row + 2 * x, even, odd);
      store(step == 2 ? even : (even + odd) * splat(0.5F), target + x);
    }
  } else {
    multiply_bands(row, step, columns, target);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(blend_any_rows);
HWY_EXPORT(blend_columns);
HWY_EXPORT(halve_row);

void ResampleAxis::plan(int source_count, float span_begin, float span_length, int target_count) {
  const std::tuple request(source_count, span_begin, span_length, target_count);
  if (std::exchange(planned_, request) == request) return;
  const double step = static_cast<double>(span_length) / target_count;
  const double width = std::max(step, 1.0);
  const auto left_edge = [&](int index) { return span_begin + (index + 0.5) * step - width / 2; };
  const auto clamped = [&](int sample) { return std::clamp(sample, 0, source_count - 1); };
  const auto first_sample = [&](int index) { return clamped(cvFloor(left_edge(index))); };
  const auto last_sample = [&](int index) { return clamped(cvCeil(left_edge(index) + width) - 1); };

  count = target_count;
  tap_pitch = 1;

  taps = 1;
  for (int index = 0; index < count; ++index) {
    taps = std::max(taps, last_sample(index) - first_sample(index) + 1);
  }
  const auto first_tap = [&](int index) {
    return std::min(first_sample(index), source_count - taps);
  };
  source_begin = first_tap(0);
  source_length = first_tap(count - 1) + taps - source_begin;
  whole_steps = step == taps && left_edge(0) == source_begin && source_length == taps * count;

  first.resize(count);
  weights.resize(static_cast<std::size_t>(count) * taps);
  for (int index = 0; index < count; ++index) {
    const int start = first_tap(index);
    first[index] = start - source_begin;
    // The share of the footprint that lies left of an edge; the end samples take the overhang.
    const auto share_before = [&](int edge) {
      if (edge == 0 || edge == source_count) return edge == 0 ? 0.0 : 1.0;
      return std::clamp((edge - left_edge(index)) / width, 0.0, 1.0);
    };
    double before = share_before(start);
    for (int tap = 0; tap < taps; ++tap) {
      const double after = share_before(start + tap + 1);
      weights[index * taps + tap] = static_cast<float>(after - std::exchange(before, after));
    }
  }
  plan_bands();
}

void ResampleAxis::plan_sparse(int source_count, float span_begin, float span_length,
                               int target_count) {
  const float step = span_length / target_count;
  if (step < 4 || source_count < step)
    return plan(source_count, span_begin, span_length, target_count);
  planned_ = {};
  count = target_count;
  taps = 2;
  tap_pitch = cvRound(step / 2);
  source_begin = 0;
  first.resize(count);
  for (int index = 0; index < count; ++index)
    first[index] = std::clamp(cvRound(span_begin + (index + 0.5F) * step - (tap_pitch + 1) / 2.0F),
                              0, source_count - 1 - tap_pitch);
  weights.assign(static_cast<std::size_t>(count) * taps, 0.5F);
}

void ResampleAxis::plan_bands() {
  const auto lead = [&](int index) { return first[index] - first[index - index % block]; };
  band_length = 0;
  for (int index = 0; index < count; ++index)
    band_length = std::max(band_length, lead(index) + taps);
  band_length += band_length % 2;
  bands.assign(cv::alignSize(count, block) * band_length, 0);
  for (int index = 0; index < count; ++index) {
    const int lane = index % block;
    for (int tap = 0; tap < taps; ++tap) {
      bands[(index - lane) * band_length + (lead(index) + tap) * block + lane] =
          weights[index * taps + tap];
    }
  }
}

void blend_rows(const void* top, std::size_t sample_bytes, std::ptrdiff_t stride_bytes, int length,
                const ResampleAxis& rows, int y, float* target) {
  HWY_DYNAMIC_DISPATCH(blend_any_rows)(top, sample_bytes, stride_bytes, length, rows, y, target);
}

void blend_columns(const float* row, int step, const ResampleAxis& columns, float* target) {
  HWY_DYNAMIC_DISPATCH(blend_columns)(row, step, columns, target);
}

void halve_row(float* row, int length) { HWY_DYNAMIC_DISPATCH(halve_row)(row, length); }

void Resampler::plan(cv::Size source, const Box& region, cv::Size target) {
  columns_.plan(source.width, region.x, region.width, target.width);
  rows_.plan(source.height, region.y, region.height, target.height);
  blended_.resize(columns_.row_floats(1));
}

}  // namespace tangible
#endif
