#include "detect/channels.hpp"

#include "image/smooth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detect/channels.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

using LuvRows = std::array<RowRing, 3>;
using GradientRows = std::array<RowRing, 4>;

/// Within 0.3% over the range of luminance.
HWY_INLINE Floats cube_root(Floats value) {
  const Floats bits = hn::ConvertTo(floats, hn::BitCast(ints, value));
  const Floats third = hn::MulAdd(bits, splat(1.0F / 3), splat(709.95e6F));
  const Floats guess = hn::BitCast(floats, hn::ConvertTo(ints, third));
  return (guess + guess + value / (guess * guess)) * splat(1.0F / 3);
}

/// CIE L*u*v* over 100, with the RGB values taken as linear.
void to_luv(const ColourPlanes& image, int y, LuvRows& luv) {
  const cv::Size size = image.size();
  const std::array in{image.rgb[0][y], image.rgb[1][y], image.rgb[2][y]};
  const std::array out{luv[0][y], luv[1][y], luv[2][y]};
  for (int x = 0; x < size.width; x += float_lanes) {
    const Floats red = load(in[0] + x);
    const Floats green = load(in[1] + x);
    const Floats blue = load(in[2] + x);
    const auto mix = [&](float r, float g, float b) HWY_ATTR {
      const Floats lifted = hn::MulAdd(red, splat(r / 255), splat((r + g + b) * 0.004F));
      return hn::MulAdd(green, splat(g / 255), hn::MulAdd(blue, splat(b / 255), lifted));
    };
    const Floats cie_x = mix(0.4124F, 0.3576F, 0.1805F);
    const Floats cie_y = mix(0.2126F, 0.7152F, 0.0722F);
    const Floats inverse_sum = splat(1) / mix(3.6593F, 11.4432F, 4.115F);  // X + 15 Y + 3 Z
    const Floats lightness = hn::MulSub(cube_root(cie_y), splat(1.16F), splat(0.16F));
    store(lightness, out[0] + x);
    store(lightness * hn::MulSub(cie_x * inverse_sum, splat(13 * 4), splat(13 * 0.1978F)),
          out[1] + x);
    store(lightness * hn::MulSub(cie_y * inverse_sum, splat(13 * 9), splat(13 * 0.4683F)),
          out[2] + x);
  }
}

/// The gradient of whichever colour channel changes most at each pixel.
void strongest_gradient(LuvRows& luv, int y, GradientRows& gradient) {
  const int width = luv[0].width();
  std::array<std::array<const float*, 3>, 3> in{};
  for (int c = 0; c < 3; ++c) in[c] = {luv[c][y - 1], luv[c][y], luv[c][y + 1]};
  const std::array out{gradient[0][y], gradient[1][y], gradient[2][y]};
  for (int x = 0; x < width; x += float_lanes) {
    Floats best_x = splat(0);
    Floats best_y = splat(0);
    Floats best = splat(0);
    for (const auto& [above, row, below] : in) {
      const Floats dx = load(row + x + 1) - load(row + x - 1);
      const Floats dy = load(below + x) - load(above + x);
      const Floats squared = hn::MulAdd(dx, dx, dy * dy);
      const auto stronger = squared > best;
      best_x = hn::IfThenElse(stronger, dx, best_x);
      best_y = hn::IfThenElse(stronger, dy, best_y);
      best = hn::Max(best, squared);
    }
    store(best_x, out[0] + x);
    store(best_y, out[1] + x);
    store(hn::Sqrt(best), out[2] + x);
  }
}

/// Sums each column of four pixels into a row of `sums` per channel.
void sum_columns(LuvRows& luv, GradientRows& gradient, int top, Plane<float>& sums) {
  constexpr float normalisation_floor = 2 * 0.005F;  // doubled, as the differences span two pixels
  constexpr float root_three = 1.7320508F;
  const int width = luv[0].width();
  const std::ptrdiff_t stride = luv[0][top + 1] - luv[0][top];  // no ring wraps inside a cell
  const std::array colour{luv[0][top], luv[1][top], luv[2][top]};
  const std::array in{gradient[0][top], gradient[1][top], gradient[2][top], gradient[3][top]};
  float* out = sums[0];
  const std::ptrdiff_t out_stride = sums.stride();
  for (int x = 0; x < width; x += float_lanes) {
    std::array<Floats, acf::channel_count> sum;
    sum.fill(splat(0));
    for (std::ptrdiff_t at = x; at < x + acf::cell_side * stride; at += stride) {
      for (int c = 0; c < 3; ++c) sum[c] += load(colour[c] + at);
      const Floats scale = splat(1) / (load(in[3] + at) + splat(normalisation_floor));
      const Floats dx = load(in[0] + at) * scale;
      const Floats dy = load(in[1] + at) * scale;
      const Floats magnitude = load(in[2] + at) * scale;
      sum[3] += magnitude;
      // Twice the gradient's part across each orientation. It reaches the magnitude at 30 degrees
      // off, which shares an edge between its two nearest bins with no arctangent.
      const Floats steep_x = dx * splat(root_three);
      const Floats steep_y = dy * splat(root_three);
      const std::array across{dy + dy, steep_y - dx, dy - steep_x,
                              dx + dx, dy + steep_x, steep_y + dx};
      for (int bin = 0; bin < 6; ++bin)
        sum[4 + bin] += hn::Max(magnitude - hn::Abs(across[bin]), splat(0));
    }
    for (int c = 0; c < acf::channel_count; ++c) store(sum[c], out + c * out_stride + x);
  }
}

void pool_row(const Plane<float>& sums, std::array<RowRing, acf::channel_count>& pooled, int y) {
  constexpr std::array<float, acf::channel_count> gains{255, 170, 128, 110, 170,
                                                        170, 170, 170, 170, 170};
  constexpr std::array<float, acf::channel_count> offsets{0, 90, 110};
  for (int c = 0; c < acf::channel_count; ++c) {
    const float* in = sums[c];
    float* out = pooled[c][y];
    for (int x = 0; x < pooled[c].width(); x += float_lanes) {
      std::array<Floats, 4> column;
      hn::LoadInterleaved4(floats, in + 4 * x, column[0], column[1], column[2], column[3]);
      store(hn::MulAdd(column[0] + column[1] + column[2] + column[3], splat(gains[c] / 16),
                       splat(offsets[c])),
            out + x);
    }
  }
}

void quantise_row(const float* values, int count, float gain, std::int16_t* target) {
  for (int x = 0; x < count; x += float_lanes) {
    store(hn::Min(hn::Max(load(values + x) * splat(gain), splat(0)), splat(255)), target + x);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible::acf {

HWY_EXPORT(to_luv);
HWY_EXPORT(strongest_gradient);
HWY_EXPORT(sum_columns);
HWY_EXPORT(pool_row);
HWY_EXPORT(quantise_row);

void ChannelComputer::compute(const ColourPlanes& image, Channels& channels) {
  constexpr int normalisation_radius = 5;
  constexpr int longest_lag = 2 + normalisation_radius;
  const cv::Size size = image.size();
  const cv::Size cells(size.width / cell_side, size.height / cell_side);
  for (RowRing& ring : luv_) ring.resize(size, 3);
  for (RowRing& ring : smooth_luv_) ring.resize(size, longest_lag + cell_side);
  for (RowRing& ring : gradient_) ring.resize(size, longest_lag + cell_side);
  for (RowRing& ring : pooled_) ring.resize(cells, cells.height);
  column_sums_.resize({size.width, channel_count});

  // Each step lags behind the one before by the rows that it needs from below.
  const auto is_row = [&](int y) { return luv_[0].has_row(y); };
  for (int lead = 0; lead < size.height + longest_lag; ++lead) {
    if (is_row(lead)) HWY_DYNAMIC_DISPATCH(to_luv)(image, lead, luv_);
    for (int c = 0; c < 3 && is_row(lead - 1); ++c) {
      smooth_row(luv_[c], lead - 1, 1, smooth_luv_[c][lead - 1]);
      smooth_luv_[c].extend(smooth_luv_[c][lead - 1], 1);
    }
    if (is_row(lead - 2))
      HWY_DYNAMIC_DISPATCH(strongest_gradient)(smooth_luv_, lead - 2, gradient_);
    const int y = lead - longest_lag;
    if (is_row(y)) smooth_row(gradient_[2], y, normalisation_radius, gradient_[3][y]);
    if (y % cell_side != cell_side - 1) continue;
    HWY_DYNAMIC_DISPATCH(sum_columns)(smooth_luv_, gradient_, y + 1 - cell_side, column_sums_);
    HWY_DYNAMIC_DISPATCH(pool_row)(column_sums_, pooled_, y / cell_side);
  }
  for (int c = 0; c < channel_count; ++c) {
    channels[c].resize(cells);
    for (int y = 0; y < cells.height; ++y) smooth_row(pooled_[c], y, 1, channels[c][y]);
  }
}

void ScaledChannels::approximate(const Channels& source, Point origin, float step, cv::Size size,
                                 const PowerLaw& law) {
  CV_Assert(size.width <= max_width);
  size_ = size;
  cells_.resize({max_width, size.height * channel_count});
  resampler_.plan(source[0].size(), {origin, cv::Size2f(size) * step}, size);
  std::array<float, max_width> row{};
  for (int c = 0; c < channel_count; ++c) {
    const float gain = std::pow(step, law[c]);
    for (int y = 0; y < size.height; ++y) {
      resampler_.row(source[c], y, row.data());
      HWY_DYNAMIC_DISPATCH(quantise_row)
      (row.data(), size.width, gain, cells_[y * channel_count + c]);
    }
  }
}

}  // namespace tangible::acf
#endif
