#include "image/tone_map.hpp"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/tone_map.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// `share` runs from 0 to 1 over the table.
HWY_INLINE Floats look_up(const std::vector<float>& table, Floats share) {
  const Floats inside = hn::Min(hn::Max(share, splat(0)), splat(1));
  return hn::GatherIndex(floats, table.data(),
                         hn::NearestInt(inside * splat(static_cast<float>(table.size() - 1))));
}

void map_by_tables(const cv::Matx34f& to_shares, const std::vector<float>& to_light,
                   const std::vector<float>& from_root, std::array<const float*, 3> components,
                   std::array<float*, 3> rgb, int count) {
  const cv::Matx34f to_bt709(1.6605F, -0.5876F, -0.0728F, 0, -0.1246F, 1.1329F, -0.0083F, 0,
                             -0.0182F, -0.1006F, 1.1187F, 0);
  const auto mix = [](const cv::Matx34f& matrix, int row, const std::array<Floats, 3>& values)
                       HWY_ATTR {
                         Floats sum = splat(matrix(row, 3));
                         for (int from = 0; from < 3; ++from)
                           sum = hn::MulAdd(values[from], splat(matrix(row, from)), sum);
                         return sum;
                       };
  for (int x = 0; x < count; x += float_lanes) {
    const std::array raw{load(components[0] + x), load(components[1] + x), load(components[2] + x)};
    std::array<Floats, 3> light;
    for (int c = 0; c < 3; ++c) light[c] = look_up(to_light, mix(to_shares, c, raw));
    for (int c = 0; c < 3; ++c)
      store(look_up(from_root, hn::Sqrt(hn::Max(mix(to_bt709, c, light), splat(0)))), rgb[c] + x);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

// The curves are those of ITU-R BT.2100, and the white is that of BT.2408.
constexpr double white_nits = 203;
constexpr double peak_nits = 1000;

double light_of_hlg(double signal) {
  const double scene = signal <= 0.5
                           ? signal * signal / 3
                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return std::pow(scene, 1.2);
}

double light_of_pq(double signal) {
  const double power = std::pow(signal, 1 / 78.84375);
  return std::pow(std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power), 6.277394636) *
         10000 / peak_nits;
}

/// Highlights are pressed together rather than cut off.
double value_of_root(double root_of_light) {
  constexpr double knee = 0.7;
  const double light = root_of_light * root_of_light * peak_nits / white_nits;
  const double over = std::max(light - knee, 0.0) / (1 - knee);
  return 255 * std::pow(std::min(light, knee) + (1 - knee) * over / (1 + over), 1 / 2.4);
}

std::vector<float> table_of(double (*curve)(double)) {
  std::vector<float> table(2048);
  for (int index = 0; index < std::ssize(table); ++index)
    table[index] = static_cast<float>(curve(index / (std::ssize(table) - 1.0)));
  return table;
}

}  // namespace

HWY_EXPORT(map_by_tables);

void map_tones(const cv::Matx34f& to_rgb, Transfer transfer, std::array<const float*, 3> components,
               std::array<float*, 3> rgb, int count) {
  static const std::array tables{table_of(value_of_root), table_of(light_of_hlg),
                                 table_of(light_of_pq)};
  HWY_DYNAMIC_DISPATCH(map_by_tables)
  (to_rgb * (1 / 255.0F), tables[transfer == Transfer::hlg ? 1 : 2], tables[0], components, rgb,
   count);
}

}  // namespace tangible
#endif
