#include "objects/view/details.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <opencv2/core/saturate.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "objects/view/details.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

constexpr int window = Details::window;
constexpr int row_lanes = 8;
using Window = std::array<float, window * row_lanes>;

/// For values up to 0, to within a few parts in a thousand.
HWY_INLINE Floats exponential(Floats value) {
  const Floats power = hn::Max(value, splat(-60)) * splat(1.442695F);
  const Floats whole = hn::Floor(power);
  const Floats part = power - whole;
  const auto scale = hn::ShiftLeft<23>(hn::ConvertTo(ints, whole) + hn::Set(ints, 127));
  return hn::BitCast(floats, scale) *
         hn::MulAdd(hn::MulAdd(part, splat(0.3431F), splat(0.6569F)), part, splat(1));
}

/// Returns the highest. The last of each row is outside the window, and is made very low.
float multiply_window(const Details& view, const Details& picture, cv::Point place,
                      Window& products) {
  constexpr std::array<float, row_lanes> outside{0, 0, 0, 0, 0, 0, 0, -1e4F};
  const std::ptrdiff_t plane = picture.plane_size();
  const std::ptrdiff_t pitch = picture.pitch();
  Floats highest = splat(0);
  for (int column = 0; column < row_lanes; column += float_lanes) {
    std::array<Floats, window> sums;
    sums.fill(load(&outside[column]));
    const float* own = view.compared(place);
    const float* others =
        picture.compared(place - cv::Point(Details::reach, Details::reach)) + column;
    for (int channel = 0; channel < Details::compared_channels;
         ++channel, own += plane, others += plane) {
      const Floats value = splat(*own);
#pragma GCC unroll 7
      for (int row = 0; row < window; ++row)
        sums[row] = hn::MulAdd(value, load(others + row * pitch), sums[row]);
    }
#pragma GCC unroll 7
    for (int row = 0; row < window; ++row) {
      store(sums[row], &products[row * row_lanes + column]);
      highest = hn::Max(highest, sums[row]);
    }
  }
  return hn::GetLane(hn::MaxOfLanes(floats, highest));
}

void match_details(const Details& view, const Details& picture, std::span<const cv::Point> places,
                   ByteRunner& flow) {
  const auto byte_of = [](float share) { return cv::saturate_cast<std::uint8_t>(share * 255); };
  const auto summary_of = [&](float log_odds) { return byte_of(log_odds / 24 + 0.25F); };
  Window values;
  for (const cv::Point& place : places) {
    const float highest = multiply_window(view, picture, place, values);
    const float middle = values[Details::reach * row_lanes + Details::reach];
    Floats sums = splat(0);
    for (std::size_t index = 0; index < values.size(); index += float_lanes) {
      const Floats odds = exponential(load(&values[index]) - splat(highest));
      store(odds, &values[index]);
      sums += odds;
    }
    const float none = std::exp(-highest);
    const float total = sum_of(sums) + none;
    std::uint8_t* target = flow.input_row(place.y) + place.x * Details::match_channels;
    for (int row = 0; row < window; ++row, target += window) {
      for (int column = 0; column < row_lanes; column += float_lanes)
        store(load(&values[row * row_lanes + column]) * splat(255 / total), target + column);
    }
    *target++ = byte_of(none / total);
    *target++ = summary_of(middle);
    *target++ = summary_of(highest + std::log(total));
    std::memcpy(target, picture.context(place), Details::context_channels);
    std::memcpy(target + Details::context_channels, view.context(place), Details::context_channels);
  }
}

void round_context(const float* values, std::uint8_t* bytes) {
  for (int index = 0; index < Details::context_channels; index += float_lanes)
    store(hn::MulAdd(load(values + index), splat(255 / 4.0F), splat(127.5F)), bytes + index);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(match_details);
HWY_EXPORT(round_context);

void Details::describe(const std::uint8_t* pixels, cv::Size size, std::span<const cv::Point> wanted,
                       ByteRunner& runner) {
  runner.take_input(pixels, size);
  runner.run(wanted);
  grid_ = grid_for(size);
  const std::size_t plane = plane_size();
  compared_.assign(plane * compared_channels, 0);
  contexts_.resize(plane * context_channels);
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const std::span<const float> output = runner.output(index);
    const std::size_t first = index_of(wanted[index]);
    for (int channel = 0; channel < compared_channels; ++channel)
      compared_[first + channel * plane] = output[channel];
    HWY_DYNAMIC_DISPATCH(round_context)
    (&output[compared_channels], &contexts_[first * context_channels]);
  }
}

void Details::match(const Details& view, const Details& picture, std::span<const cv::Point> places,
                    ByteRunner& flow) {
  flow.resize(view.grid_);
  HWY_DYNAMIC_DISPATCH(match_details)(view, picture, places, flow);
}

}  // namespace tangible
#endif
