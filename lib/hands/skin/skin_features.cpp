#include "hands/skin/skin_features.hpp"

#include <opencv2/imgproc.hpp>
#include <span>

#include "image/smooth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hands/skin/skin_features.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

using FourRings = std::array<RowRing, 4>;

void widen_colours(const ColourPlanes& image, int y, FourRings& pixel) {
  const int width = image.size().width;
  for (int c = 0; c < 3; ++c) {
    const std::uint8_t* in = image.rgb[c][y];
    float* out = pixel[c][y];
    for (int x = 0; x < width; x += float_lanes) store(load(in + x), out + x);
  }
  pixel[1].extend(pixel[1][y], 1);
}

void measure_contrast(RowRing& green, int y, float* contrast) {
  const std::array in{green[y - 1], green[y], green[y + 1]};
  for (int x = 0, width = green.width(); x < width; x += float_lanes) {
    store(hn::Abs(load(in[1] + x + 1) - load(in[1] + x - 1)) +
              hn::Abs(load(in[2] + x) - load(in[0] + x)),
          contrast + x);
  }
}

/// Brightness, two chromaticities, a colour difference, hue and saturation, scaled to fill a byte.
HWY_INLINE std::array<Floats, 6> describe_colour(Floats red, Floats green, Floats blue) {
  const Floats sum = red + green + blue;
  const Floats inverse = splat(1) / (sum + splat(12));
  const Floats redness = red - green;
  const Floats yellowness = green - blue;
  const Floats spread = hn::Max(red, hn::Max(green, blue)) - hn::Min(red, hn::Min(green, blue));
  return {sum * splat(1.0F / 3),
          hn::MulAdd(redness * inverse, splat(400), splat(80)),
          hn::MulAdd(yellowness * inverse, splat(400), splat(110)),
          hn::MulAdd(redness, splat(1.5F), splat(80)),
          hn::MulAdd(yellowness / (spread + splat(2)), splat(127), splat(128)),
          spread * inverse * splat(380)};
}

void describe_pixels(FourRings& pixel, int y, const Plane<float>& patch, cv::Vec3f mean,
                     Plane<std::uint8_t>& features) {
  const auto frame = describe_colour(splat(mean[0]), splat(mean[1]), splat(mean[2]));
  const std::ptrdiff_t stride = features.stride();
  const std::array<const float*, 7> in{pixel[0][y], pixel[1][y], pixel[2][y], patch[0],
                                       patch[1],    patch[2],    patch[3]};
  std::uint8_t* out = features[0];
  for (int x = 0, width = features.width(); x < width; x += float_lanes) {
    const auto put = [&](int feature, Floats value)
                         HWY_ATTR { store(value, out + feature * stride + x); };
    const auto own = describe_colour(load(in[0] + x), load(in[1] + x), load(in[2] + x));
    for (int index = 0; index < 6; ++index) put(index, own[index]);
    const auto around = describe_colour(load(in[3] + x), load(in[4] + x), load(in[5] + x));
    for (int index = 0; index < 6; ++index) put(6 + index, around[index]);
    put(12, around[0] * (splat(80) / (frame[0] + splat(8))));
    put(13, own[1] - frame[1] + splat(110));
    put(14, own[2] - frame[2] + splat(128));
    put(15, load(in[6] + x) * splat(250) / (around[0] + splat(16)));
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

cv::Mat3b thumbnail_of(const WorkingImage& image) {
  const auto& [planes, luma] = image.levels.back();
  cv::Mat3b rgb(luma.size());
  for (int y = 0; y < rgb.rows; ++y) {
    const std::array rows{planes[0][y], planes[1][y], planes[2][y]};
    cv::Vec3b* pixels = rgb[y];
    for (int x = 0, width = rgb.cols; x < width; ++x)
      pixels[x] = {rows[0][x], rows[1][x], rows[2][x]};
  }
  return rgb;
}

}  // namespace

HWY_EXPORT(widen_colours);
HWY_EXPORT(measure_contrast);
HWY_EXPORT(describe_pixels);

Lighting lighting_of(const WorkingImage& image) {
  cv::Mat3b hsv;
  cv::cvtColor(thumbnail_of(image), hsv, cv::COLOR_RGB2HSV_FULL);
  Lighting lighting;
  for (const cv::Vec3b& pixel : std::span(hsv[0], hsv.total())) {
    ++lighting[pixel[0] / 64 * 16 + pixel[1] / 64 * 4 + pixel[2] / 64];
  }
  for (float& share : lighting.val) share = std::sqrt(share / hsv.total());
  return lighting;
}

void SkinFeatures::describe(const WorkingImage& image, const Visitor& visit) {
  constexpr int patch_radius = 2;
  constexpr int lag = 1 + patch_radius;
  const ColourPlanes& colours = image.levels[skin_level];
  const cv::Size size = colours.size();
  for (RowRing& ring : pixel_) ring.resize(size, lag + 1 + patch_radius);
  patch_.resize({size.width, static_cast<int>(pixel_.size())});
  features_.resize({size.width, count});
  const cv::Scalar mean = cv::mean(thumbnail_of(image));

  for (int lead = 0; lead < size.height + lag; ++lead) {
    if (pixel_[0].has_row(lead)) HWY_DYNAMIC_DISPATCH(widen_colours)(colours, lead, pixel_);
    if (pixel_[0].has_row(lead - 1)) {
      HWY_DYNAMIC_DISPATCH(measure_contrast)(pixel_[1], lead - 1, pixel_[3][lead - 1]);
    }
    const int y = lead - lag;
    if (y < 0) continue;
    for (int c = 0; c < patch_.height(); ++c) smooth_row(pixel_[c], y, patch_radius, patch_[c]);
    HWY_DYNAMIC_DISPATCH(describe_pixels)
    (pixel_, y, patch_, cv::Vec3d(mean[0], mean[1], mean[2]), features_);
    visit(y, features_);
  }
}

}  // namespace tangible
#endif
