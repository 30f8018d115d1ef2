#include "image/resample.hpp"

#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/resample.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// Neighbouring bytes, which stand for their sum. Integers add them up before they are widened.
template <int Count>
struct Bytes {
  explicit operator float() const {
    return static_cast<float>(std::reduce(values, values + Count, 0));
  }
  std::uint8_t values[Count];
};

template <int Count>
HWY_INLINE Floats load(const Bytes<Count>* groups) {
#if HWY_TARGET == HWY_SCALAR
  return splat(static_cast<float>(*groups));
#else
  const hn::Rebind<std::conditional_t<Count == 2, std::uint16_t, std::uint32_t>, FloatTag> whole;
  const hn::Repartition<std::uint16_t, decltype(whole)> pairs;
  const hn::Repartition<std::uint8_t, decltype(whole)> bytes;
  const auto both = hn::BitCast(pairs, hn::LoadU(bytes, groups->values));
  const auto sums =
      hn::BitCast(whole, hn::And(both, hn::Set(pairs, 0xFF)) + hn::ShiftRight<8>(both));
  if constexpr (Count == 2) {
    return hn::ConvertTo(floats, hn::PromoteTo(ints, sums));
  } else {
    return hn::ConvertTo(floats, hn::BitCast(ints, hn::And(sums, hn::Set(whole, 0xFFFF)) +
                                                       hn::ShiftRight<16>(sums)));
  }
#endif
}

void halve_row(float* row, int length) {
  for (int x = 0; 2 * x < length; x += float_lanes) {
    Floats even;
    Floats odd;
    hn::LoadInterleaved2(floats, row + 2 * x, even, odd);
    store((even + odd) * splat(0.5F), row + x);
  }
}

/// Loading a `Sample` does the first few halvings.
template <class Sample, int Halvings = 0>
void blend_typed_rows(const SourceRows& source, const ResampleAxis& rows, int y,
                      float* HWY_RESTRICT target) {
  constexpr float share = 1.0F / (1 << Halvings);
  const char* bytes = static_cast<const char*>(source.top) +
                      (rows.source_begin + rows.first[y]) * source.stride_bytes;
  const std::ptrdiff_t stride_bytes = source.stride_bytes * rows.tap_pitch;
  int length = source.length << (source.halvings - Halvings);
  const int whole = length - length % float_lanes;
  // Two rows a pass halve the traffic through `target`.
  for (int tap = 0; tap < rows.taps; tap += 2, bytes += 2 * stride_bytes) {
    const bool pair = tap + 1 < rows.taps;
    const auto* upper = reinterpret_cast<const Sample*>(bytes);
    const auto* lower = reinterpret_cast<const Sample*>(pair ? bytes + stride_bytes : bytes);
    const float upper_weight = share * rows.weights[y * rows.taps + tap];
    const float lower_weight = pair ? share * rows.weights[y * rows.taps + tap + 1] : 0;
    for (int x = 0; x < whole; x += float_lanes) {
      Floats sum = load(upper + x) * splat(upper_weight);
      if (pair) sum = hn::MulAdd(load(lower + x), splat(lower_weight), sum);
      store(tap == 0 ? sum : sum + load(target + x), target + x);
    }
    for (int x = whole; x < length; ++x) {
      target[x] = (tap == 0 ? 0 : target[x]) + static_cast<float>(upper[x]) * upper_weight +
                  static_cast<float>(lower[x]) * lower_weight;
    }
  }
  for (; length > source.length; length /= 2) halve_row(target, length);
}

void blend_rows(const SourceRows& source, const ResampleAxis& rows, int y, float* target) {
  if (source.sample_bytes == 4) return blend_typed_rows<float>(source, rows, y, target);
  if (source.sample_bytes == 2) return blend_typed_rows<std::uint16_t>(source, rows, y, target);
  if (source.halvings == 0) return blend_typed_rows<std::uint8_t>(source, rows, y, target);
  if (source.halvings == 1) return blend_typed_rows<Bytes<2>, 1>(source, rows, y, target);
  blend_typed_rows<Bytes<4>, 2>(source, rows, y, target);
}

/// Two blocks at a time, with two sums each, so that no product waits for the one before.
void multiply_bands(const float* row, int step, const ResampleAxis& columns,
                    float* HWY_RESTRICT target) {
  constexpr int block = ResampleAxis::block;
  const int band_size = block * columns.band_length;
  for (int index = 0; index * block < columns.count; index += 2) {
    for (int lane = 0; lane < block; lane += float_lanes) {
      const float* left = row + columns.band_first[index] * step;
      const float* right = row + columns.band_first[index + 1] * step;
      const float* weights = &columns.bands[index * band_size + lane];
      std::array sums{splat(0), splat(0), splat(0), splat(0)};
      for (int along = 0; along < columns.band_length;
           along += 2, left += 2 * step, right += 2 * step, weights += 2 * block) {
        sums = {hn::MulAdd(splat(left[0]), load(weights), sums[0]),
                hn::MulAdd(splat(left[step]), load(weights + block), sums[1]),
                hn::MulAdd(splat(right[0]), load(weights + band_size), sums[2]),
                hn::MulAdd(splat(right[step]), load(weights + band_size + block), sums[3])};
      }
      store(sums[0] + sums[1], target + index * block + lane);
      store(sums[2] + sums[3], target + (index + 1) * block + lane);
    }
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

HWY_EXPORT(blend_rows);
HWY_EXPORT(blend_columns);

void ResampleAxis::plan(int source_count, float span_begin, float span_length, int target_count) {
  if (plan_taps(source_count, span_begin, span_length, target_count)) plan_bands();
}

bool ResampleAxis::plan_taps(int source_count, float span_begin, float span_length,
                             int target_count) {
  const std::tuple request(source_count, span_begin, span_length, target_count);
  if (std::exchange(planned_, request) == request) return false;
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
  return true;
}

void ResampleAxis::plan_rows(int source_count, float span_begin, float span_length,
                             int target_count) {
  const float step = span_length / target_count;
  if (step < 4 || source_count < step) {
    plan_taps(source_count, span_begin, span_length, target_count);
    return;
  }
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
  bands.assign(cv::alignSize(count, slack) * band_length, 0);
  band_first.assign(cv::alignSize(count, slack) / block, 0);
  for (int index = 0; index < count; ++index) {
    const int lane = index % block;
    band_first[index / block] = first[index - lane];
    for (int tap = 0; tap < taps; ++tap) {
      bands[(index - lane) * band_length + (lead(index) + tap) * block + lane] =
          weights[index * taps + tap];
    }
  }
}

void blend_rows(const SourceRows& source, const ResampleAxis& rows, int y, float* target) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(source, rows, y, target);
}

void blend_columns(const float* row, int step, const ResampleAxis& columns, float* target) {
  HWY_DYNAMIC_DISPATCH(blend_columns)(row, step, columns, target);
}

void Resampler::plan(cv::Size source, const Box& region, cv::Size target) {
  columns_.plan(source.width, region.x, region.width, target.width);
  rows_.plan_rows(source.height, region.y, region.height, target.height);
  blended_.resize(columns_.row_floats(1));
}

}  // namespace tangible
#endif
