#include "detect/patch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detect/patch.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

void write_patch(const ColourPlanes& image, float cast_kept, Resampler& resampler,
                 cv::Mat3f& patch) {
  const int side = patch.rows;
  std::array<std::array<float, Network::max_side>, 3> rows{};
  std::array<Floats, 3> sums{splat(0), splat(0), splat(0)};
  Floats squares = splat(0);
  for (int y = 0; y < side; ++y) {
    for (int c = 0; c < 3; ++c) resampler.row(image.rgb[c], y, rows[c].data());
    float* target = patch.ptr<float>(y);
    for (int x = 0; x < side; x += float_lanes) {
      const std::array rgb{load(&rows[0][x]), load(&rows[1][x]), load(&rows[2][x])};
      hn::StoreInterleaved3(rgb[0], rgb[1], rgb[2], floats, target + 3 * x);
      for (int c = 0; c < 3; ++c) {
        sums[c] += rgb[c];
        squares = hn::MulAdd(rgb[c], rgb[c], squares);
      }
    }
  }

  constexpr float noise_variance = 16;
  const auto pixels = static_cast<float>(side * side);
  const cv::Vec3f mean = cv::Vec3f(sum_of(sums[0]), sum_of(sums[1]), sum_of(sums[2])) / pixels;
  const cv::Vec3f cast = (mean - cv::Vec3f::all((mean[0] + mean[1] + mean[2]) / 3)) * cast_kept;
  const float variance = (sum_of(squares) / pixels - mean.dot(mean) + cast.dot(cast)) / 3;
  const Floats gain = splat(1 / std::sqrt(variance + noise_variance));
  std::array<float, 3 * float_lanes> zero{};
  for (std::size_t index = 0; index < zero.size(); ++index)
    zero[index] = (mean - cast)[static_cast<int>(index % 3)];
  for (int y = 0; y < side; ++y) {
    float* target = patch.ptr<float>(y);
    for (int x = 0; x < 3 * side; x += float_lanes) {
      store((load(target + x) - load(&zero[x % zero.size()])) * gain, target + x);
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(write_patch);

void write_patch(const ColourPlanes& image, const Box& region, float cast_kept,
                 Resampler& resampler, cv::Mat3f patch) {
  resampler.plan(image.size(), region, patch.size());
  HWY_DYNAMIC_DISPATCH(write_patch)(image, cast_kept, resampler, patch);
}

BoxCode encode_box(const Box& target, const Box& proposal) {
  const float side = longer_side(proposal);
  const Point offset = (centre(target) - centre(proposal)) / side;
  return {offset.x, offset.y, std::log(target.width / side), std::log(target.height / side)};
}

Box decode_box(std::span<const float> code, const Box& proposal) {
  const float side = longer_side(proposal);
  const auto bounded = [&](int index) { return std::clamp(code[index], -1.5F, 1.0F); };
  return box_around(centre(proposal) + Point(bounded(0), bounded(1)) * side,
                    {side * std::exp(bounded(2)), side * std::exp(bounded(3))});
}

}  // namespace tangible
#endif
