#include "objects/view/exposure.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "objects/view/exposure.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

template <class Sample>
void pack_pixels(const Exposure& exposure, std::array<const Sample*, 3> rgb, int count,
                 std::uint8_t* target) {
  const Floats gain = splat(exposure.gain);
  const auto flag = hn::Set(ints, exposure.grey ? -(1 << 24) : 0);
  if (exposure.grey) rgb.fill(rgb[1]);
  for (int x = 0; x < count; x += float_lanes) {
    const auto byte = [&](int channel) HWY_ATTR {
      return hn::NearestInt(hn::Min(hn::Max(load(rgb[channel] + x) * gain, splat(0)), splat(255)));
    };
    hn::StoreU(byte(0) | hn::ShiftLeft<8>(byte(1)) | hn::ShiftLeft<16>(byte(2)) | flag, ints,
               reinterpret_cast<std::int32_t*>(target) + x);
  }
}

void pack_samples(const Exposure& exposure, const PointSamples& samples, std::uint8_t* target) {
  const auto& [red, green, blue] = samples.rgb;
  pack_pixels<float>(exposure, {red.data(), green.data(), blue.data()},
                     static_cast<int>(red.size()), target);
}

void pack_row(const Exposure& exposure, const ColourPlanes& planes, int y, std::uint8_t* target) {
  const auto& [red, green, blue] = planes.rgb;
  pack_pixels<std::uint8_t>(exposure, {red[y], green[y], blue[y]}, red.width(), target);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(pack_samples);
HWY_EXPORT(pack_row);

void Exposure::write_all(const PointSamples& samples, std::uint8_t* target) const {
  HWY_DYNAMIC_DISPATCH(pack_samples)(*this, samples, target);
}

void Exposure::write_row(const ColourPlanes& planes, int y, std::uint8_t* target) const {
  HWY_DYNAMIC_DISPATCH(pack_row)(*this, planes, y, target);
}

Exposure Exposure::of(const FrameView& frame, PointSamples& samples) {
  constexpr int side = 20;
  constexpr float wanted_highlight = 170;
  constexpr float greatest_gain = 8;
  constexpr float greatest_grey_chroma = 4.5F;
  samples.read_grid(frame, side);
  std::array<float, side * side> brightness{};
  float chroma = 0;
  for (std::size_t index = 0; index < brightness.size(); ++index) {
    const auto [least, most] =
        std::minmax({samples.rgb[0][index], samples.rgb[1][index], samples.rgb[2][index]});
    brightness[index] = most;
    chroma = std::max(chroma, most - least);
  }
  auto* const highlight = brightness.begin() + brightness.size() * 95 / 100;
  std::ranges::nth_element(brightness, highlight);
  return {std::clamp(wanted_highlight / std::max(*highlight, 1.0F), 1.0F, greatest_gain),
          chroma < greatest_grey_chroma};
}

}  // namespace tangible
#endif
