#include "image/working_image.hpp"

#include "image/tone_map.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/working_image.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

void convert_row(std::array<const float*, 3> components, const cv::Matx34f& to_rgb,
                 ColourPlanes& planes, int y) {
  const cv::Matx34f matrix = to_rgb;  // a copy, which the byte stores cannot alias
  const std::array rows{planes.rgb[0][y], planes.rgb[1][y], planes.rgb[2][y], planes.luma[y]};
  const int width = planes.size().width;
  for (int x = 0; x < width; x += float_lanes) {
    const Floats first = load(components[0] + x);
    const Floats second = load(components[1] + x);
    const Floats third = load(components[2] + x);
    const auto mix = [&](int row) HWY_ATTR {
      Floats sum = hn::MulAdd(first, splat(matrix(row, 0)), splat(matrix(row, 3)));
      sum = hn::MulAdd(second, splat(matrix(row, 1)), sum);
      sum = hn::MulAdd(third, splat(matrix(row, 2)), sum);
      store(sum, rows[row] + x);
      return sum;
    };
    const Floats red = mix(0) * splat(0.299F);
    store(hn::MulAdd(mix(1), splat(0.587F), hn::MulAdd(mix(2), splat(0.114F), red)), rows[3] + x);
  }
}

void scale_row(const float* values, float gain, Plane<std::uint8_t>& target, int y) {
  std::uint8_t* row = target[y];
  for (int x = 0, width = target.width(); x < width; x += float_lanes)
    store(load(values + x) * splat(gain), row + x);
}

void halve(const Plane<std::uint8_t>& source, Plane<std::uint8_t>& target) {
  const hn::CappedTag<std::uint16_t, 16> pairs;
  const hn::RebindToSigned<decltype(pairs)> sums;
  const hn::Rebind<std::uint8_t, decltype(pairs)> bytes;
  const auto pair_sums = [&](const std::uint8_t* row) HWY_ATTR {
    const auto both = hn::LoadU(pairs, reinterpret_cast<const std::uint16_t*>(row));
    return hn::And(both, hn::Set(pairs, 0xFF)) + hn::ShiftRight<8>(both);
  };
  const int width = target.width();
  for (int y = 0; y < target.height(); ++y) {
    const std::uint8_t* upper = source[2 * y];
    const std::uint8_t* lower = source[2 * y + 1];
    std::uint8_t* out = target[y];
    for (int x = 0; x < width; x += static_cast<int>(hn::Lanes(pairs))) {
      const auto sum = pair_sums(upper + 2 * x) + pair_sums(lower + 2 * x) + hn::Set(pairs, 2);
      hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(sums, hn::ShiftRight<2>(sum))), bytes, out + x);
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(convert_row);
HWY_EXPORT(scale_row);
HWY_EXPORT(halve);

cv::Size WorkingImage::size_for(const FrameView& frame) {
  const double width = frame.size().width * frame.pixel_aspect;
  const double height = frame.size().height;
  const double scale =
      std::min(short_side / std::min(width, height), max_long_side / std::max(width, height));
  const auto rounded = [&](double side) { return 16 * std::max(2, cvRound(side * scale / 16)); };
  return {rounded(width), rounded(height)};
}

void FrameReader::read(const FrameView& frame, cv::Size size, WorkingImage& image) {
  read(frame, size, image.levels[0]);
  for (int level = 1; level < WorkingImage::level_count; ++level) {
    const ColourPlanes& source = image.levels[level - 1];
    ColourPlanes& target = image.levels[level];
    target.resize(source.size() / 2);
    for (int colour = 0; colour < 3; ++colour) {
      HWY_DYNAMIC_DISPATCH(halve)(source.rgb[colour], target.rgb[colour]);
    }
    HWY_DYNAMIC_DISPATCH(halve)(source.luma, target.luma);
  }
}

void FrameReader::read(const FrameView& frame, const Box& region, cv::Size size,
                       ColourPlanes& planes) {
  if (frame.orientation.is_upright()) return read_as_stored(frame, region, size, planes);
  const Orientation back = frame.orientation.inverse();
  read_as_stored(frame, back.turn(region, frame.size()), back.turn(size), unturned_);
  planes.resize(size);
  for (int colour = 0; colour < 3; ++colour)
    frame.orientation.turn(unturned_.rgb[colour].mat(), planes.rgb[colour].mat());
  frame.orientation.turn(unturned_.luma.mat(), planes.luma.mat());
}

void FrameReader::read_as_stored(const FrameView& frame, const Box& region, cv::Size size,
                                 ColourPlanes& planes) {
  planes.resize(size);
  for (int index = 0; index < frame.component_count; ++index)
    components_[index].plan(frame, index, region, size);
  for (int y = 0; y < size.height; ++y) {
    std::array<const float*, 3> values{};
    values.fill(components_[0].row(y));
    for (int index = 1; index < frame.component_count; ++index)
      values[index] = components_[index].row(y, &components_[index - 1]);
    if (frame.transfer == Transfer::standard) {
      HWY_DYNAMIC_DISPATCH(convert_row)(values, frame.to_rgb, planes, y);
      continue;
    }
    for (std::vector<float>& row : toned_) row.resize(size.width + ResampleAxis::slack);
    auto& [red, green, blue] = toned_;
    map_tones(frame.to_rgb, frame.transfer, values, {red.data(), green.data(), blue.data()},
              size.width);
    HWY_DYNAMIC_DISPATCH(convert_row)
    ({red.data(), green.data(), blue.data()}, cv::Matx34f::eye(), planes, y);
  }
}

void FrameReader::read_grey(const FrameView& frame, cv::Size size, Plane<std::uint8_t>& grey) {
  const int index = frame.to_rgb(1, 0) != 0 ? 0 : 1;
  const cv::Size stored = frame.orientation.turn(size);
  Plane<std::uint8_t>& target = frame.orientation.is_upright() ? grey : unturned_.luma;
  grey.resize(size);
  target.resize(stored);
  components_[index].plan(frame, index, bounds_of(frame.visible.size()), stored);
  for (int y = 0; y < stored.height; ++y)
    HWY_DYNAMIC_DISPATCH(scale_row)(components_[index].row(y), frame.to_rgb(1, index), target, y);
  if (&target != &grey) frame.orientation.turn(target.mat(), grey.mat());
}

}  // namespace tangible
#endif
