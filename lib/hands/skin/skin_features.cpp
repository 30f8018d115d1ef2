#include "hands/skin/skin_features.hpp"

#include <opencv2/imgproc.hpp>
#include <span>

#include "image/smooth.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hands/skin/skin_features.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

using FourPlanes = std::array<Plane<float>, 4>;

void widen_colours(const ColourPlanes& image, FourPlanes& pixel) {
  const cv::Size size = image.size();
  for (int y = 0; y < size.height; ++y) {
    for (int c = 0; c < 3; ++c) {
      const std::uint8_t* in = image.rgb[c][y];
      float* out = pixel[c][y];
      for (int x = 0; x < size.width; x += float_lanes) store(load(in + x), out + x);
    }
  }
}

void measure_contrast(const Plane<float>& green, Plane<float>& contrast) {
  const cv::Size size = green.size();
  const std::ptrdiff_t stride = green.stride();
  for (int y = 0; y < size.height; ++y) {
    const float* in = green[y];
    float* out = contrast[y];
    for (int x = 0; x < size.width; x += float_lanes) {
      store(hn::Abs(load(in + x + 1) - load(in + x - 1)) +
                hn::Abs(load(in + x + stride) - load(in + x - stride)),
            out + x);
    }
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

void describe_pixels(const FourPlanes& pixel, const FourPlanes& patch, cv::Vec3f mean,
                     Plane<std::uint8_t>& features) {
  const auto frame = describe_colour(splat(mean[0]), splat(mean[1]), splat(mean[2]));
  const cv::Size size = pixel[0].size();
  const std::ptrdiff_t stride = features.stride();
  for (int y = 0; y < size.height; ++y) {
    const std::array in{pixel[0][y], pixel[1][y], pixel[2][y], patch[0][y],
                        patch[1][y], patch[2][y], patch[3][y]};
    std::uint8_t* out = features[y * SkinFeatures::count];
    for (int x = 0; x < size.width; x += float_lanes) {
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
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

cv::Mat3b thumbnail_of(const WorkingImage& image) {
  const auto& planes = image.levels.back().rgb;
  cv::Mat3b rgb;
  cv::merge(std::array<cv::Mat, 3>{planes[0].mat(), planes[1].mat(), planes[2].mat()}, rgb);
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

void SkinFeatures::compute(const WorkingImage& image) {
  constexpr int patch_radius = 2;
  const ColourPlanes& colours = image.levels[skin_level];
  for (auto& plane : pixel_) plane.resize(colours.size());
  HWY_DYNAMIC_DISPATCH(widen_colours)(colours, pixel_);
  for (int c = 0; c < 3; ++c) smooth_triangle(pixel_[c], patch_radius, patch_[c]);
  HWY_DYNAMIC_DISPATCH(measure_contrast)(pixel_[1], pixel_[3]);
  smooth_triangle(pixel_[3], patch_radius, patch_[3]);

  const cv::Scalar mean = cv::mean(thumbnail_of(image));
  features_.resize({size().width, size().height * count});
  HWY_DYNAMIC_DISPATCH(describe_pixels)
  (pixel_, patch_, cv::Vec3d(mean[0], mean[1], mean[2]), features_);
}

}  // namespace tangible
#endif
