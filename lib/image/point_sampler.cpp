#include "image/point_sampler.hpp"

#include <bit>
#include <cstring>

#include "image/tone_map.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/point_sampler.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// Interpolates one component for a run of places. The samples are fetched one by one, since a
/// gather would read past the ends of the frame; the arithmetic around that is in vectors.
/// With `Planar`, each sample is a byte that its neighbour follows, and one load fetches both.
template <class Sample, bool Planar>
void interpolate(const FrameView& frame, const FrameView::Component& component, const float* xs,
                 const float* ys, int count, float* target) {
  constexpr int run = 128;
  const cv::Size block = component.subsampling;
  const cv::Point last((frame.visible.br().x - 1) / block.width,
                       (frame.visible.br().y - 1) / block.height);
  const auto stride = static_cast<int>(component.stride / static_cast<int>(sizeof(Sample)));
  const int right = Planar ? 1 : last.x > 0 ? component.step : 0;
  const int below = last.y > 0 ? stride : 0;
  const Sample* samples = reinterpret_cast<const Sample*>(component.plane) + component.offset;
  const auto locate = [](const float* places, int origin, int size, int most,
                         float* fraction) HWY_ATTR {
    const Floats place = hn::MulAdd(load(places) + splat(static_cast<float>(origin)),
                                    splat(1.0F / size), splat(-0.5F));
    const Floats inside =
        hn::Min(hn::IfThenElseZero(place > splat(0), place), splat(static_cast<float>(most)));
    const auto before = hn::Min(hn::ConvertTo(ints, inside), hn::Set(ints, std::max(most - 1, 0)));
    store(inside - hn::ConvertTo(floats, before), fraction);
    return before;
  };
  std::array<std::int32_t, run> offsets;
  std::array<std::array<float, run>, 2> fractions;
  // Each holds a left and a right sample. Few stores let many cache misses overlap.
  constexpr int bits = 8 * sizeof(Sample);
  std::array<std::array<std::uint32_t, run>, sizeof(Sample)> packed;
  for (int first = 0; first < count; first += run) {
    const int length = std::min(run, count - first);
    for (int i = 0; i < length; i += float_lanes) {
      const auto column =
          locate(xs + first + i, frame.visible.x, block.width, last.x, &fractions[0][i]);
      const auto row =
          locate(ys + first + i, frame.visible.y, block.height, last.y, &fractions[1][i]);
      hn::StoreU(row * hn::Set(ints, stride) + column * hn::Set(ints, component.step), ints,
                 &offsets[i]);
    }
    for (int i = 0; i < length; ++i) {
      const Sample* corner = samples + offsets[i];
      const auto pair_at = [&](const Sample* left) -> std::uint32_t {
        if constexpr (Planar && std::endian::native == std::endian::little) {
          std::uint16_t both = 0;
          std::memcpy(&both, left, sizeof both);
          return both;
        }
        return left[0] | static_cast<std::uint32_t>(left[right]) << bits;
      };
      const std::uint32_t upper = pair_at(corner);
      const std::uint32_t lower = pair_at(corner + below);
      if constexpr (sizeof(Sample) == 1) {
        packed[0][i] = upper | lower << 2 * bits;
      } else {
        packed[0][i] = upper;
        packed[1][i] = lower;
      }
    }
    for (int i = 0; i < length; i += float_lanes) {
      const hn::RebindToUnsigned<FloatTag> words;
      const auto corner = [&](int index) HWY_ATTR {
        const auto word =
            hn::ShiftRightSame(hn::LoadU(words, &packed[index * bits / 32][i]), index * bits % 32);
        return hn::ConvertTo(floats,
                             hn::BitCast(ints, hn::And(word, hn::Set(words, (1U << bits) - 1))));
      };
      const auto mix = [](Floats from, Floats to, const float* share)
                           HWY_ATTR { return hn::MulAdd(to - from, load(share), from); };
      const Floats upper = mix(corner(0), corner(1), &fractions[0][i]);
      store(mix(upper, mix(corner(2), corner(3), &fractions[0][i]), &fractions[1][i]),
            target + first + i);
    }
  }
}

void read_points(const FrameView& frame, const float* xs, const float* ys, PointSamples& points) {
  const auto count = static_cast<int>(points.x.size());
  for (int c = 0; c < frame.component_count; ++c) {
    const FrameView::Component& component = frame.components[c];
    const bool planar = component.step == 1 && frame.visible.br().x > component.subsampling.width;
    const auto read = frame.sample_bytes == 2 ? interpolate<std::uint16_t, false>
                      : planar                ? interpolate<std::uint8_t, true>
                                              : interpolate<std::uint8_t, false>;
    read(frame, component, xs, ys, count, points.rgb[c].data());
  }

  if (frame.transfer != Transfer::standard) {
    auto& [red, green, blue] = points.rgb;
    return map_tones(frame.to_rgb, frame.transfer, {red.data(), green.data(), blue.data()},
                     {red.data(), green.data(), blue.data()}, count);
  }
  const cv::Matx34f matrix = frame.to_rgb;
  for (int i = 0; i < count; i += float_lanes) {
    const std::array raw{load(&points.rgb[0][i]), load(&points.rgb[1][i]), load(&points.rgb[2][i])};
    for (int c = 0; c < 3; ++c) {
      Floats sum = splat(matrix(c, 3));
      for (int from = 0; from < 3; ++from) sum = hn::MulAdd(raw[from], splat(matrix(c, from)), sum);
      store(sum, &points.rgb[c][i]);
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(read_points);

void PointSamples::read(const FrameView& frame) {
  if (frame.orientation.is_upright())
    return HWY_DYNAMIC_DISPATCH(read_points)(frame, x.data(), y.data(), *this);
  thread_local std::vector<float> stored;
  stored.resize(2 * x.size());
  const Orientation back = frame.orientation.inverse();
  for (std::size_t index = 0; index < x.size(); ++index) {
    const Point place = back.turn(Point(x[index], y[index]), frame.size());
    stored[index] = place.x;
    stored[x.size() + index] = place.y;
  }
  HWY_DYNAMIC_DISPATCH(read_points)(frame, stored.data(), stored.data() + x.size(), *this);
}

void PointSamples::read_grid(const FrameView& frame, int side) {
  resize(side * side);
  for (int index = 0; index < side * side; ++index) {
    const cv::Point cell(index % side, index / side);
    x[index] = (cell.x + 0.5F) * frame.size().width / side;
    y[index] = (cell.y + 0.5F) * frame.size().height / side;
  }
  read(frame);
}

}  // namespace tangible
#endif
