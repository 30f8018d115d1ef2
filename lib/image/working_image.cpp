#include "image/working_image.hpp"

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
HWY_EXPORT(halve);

cv::Size WorkingImage::size_for(const FrameView& frame) {
  const double width = frame.visible.width * frame.pixel_aspect;
  const double height = frame.visible.height;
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
  planes.resize(size);
  const Box visible = region + Point(frame.visible.tl());
  for (int index = 0; index < 3; ++index) {
    Channel& channel = channels_[index];
    channel.values.resize(size.width + ResampleAxis::block);
    if (index >= frame.component_count) continue;
    const FrameView::Component& component = frame.components[index];
    const auto [across, down] =
        std::pair(component.subsampling.width, component.subsampling.height);
    // Halving a row costs far less than weighing each of its samples.
    channel.halvings = 0;
    while (component.step == 1 && visible.width / (across << channel.halvings) >= 3 * size.width &&
           frame.visible.br().x >= 2 * across << channel.halvings)
      ++channel.halvings;
    const int merged = across << channel.halvings;
    channel.columns.plan(cv::divUp(frame.visible.br().x, across) >> channel.halvings,
                         visible.x / merged, visible.width / merged, size.width);
    channel.rows.plan_sparse(cv::divUp(frame.visible.br().y, down), visible.y / down,
                             visible.height / down, size.height);
    blended_.resize(
        std::max(blended_.size(), channel.columns.row_floats(component.step << channel.halvings)));
  }
  const std::array<const float*, 3> values{channels_[0].values.data(), channels_[1].values.data(),
                                           channels_[2].values.data()};
  for (int y = 0; y < size.height; ++y) {
    resample_row(frame, y);
    HWY_DYNAMIC_DISPATCH(convert_row)(values, frame.to_rgb, planes, y);
  }
}

void FrameReader::resample_row(const FrameView& frame, int y) {
  for (int index = 0; index < frame.component_count; ++index) {
    const FrameView::Component& component = frame.components[index];
    Channel& channel = channels_[index];
    // Components that are packed together share the vertical pass.
    const bool blended = index > 0 && component.plane == frame.components[index - 1].plane &&
                         component.step == frame.components[index - 1].step;
    if (!blended) {
      const int begin = channel.columns.source_begin * component.step << channel.halvings;
      const int length = channel.columns.source_length * component.step << channel.halvings;
      blend_rows(component.plane + begin * frame.sample_bytes, frame.sample_bytes, component.stride,
                 length, channel.rows, y, blended_.data());
      for (int round = 0; round < channel.halvings; ++round)
        halve_row(blended_.data(), length >> round);
    }
    blend_columns(&blended_[component.offset], component.step, channel.columns,
                  channel.values.data());
  }
}

}  // namespace tangible
#endif
