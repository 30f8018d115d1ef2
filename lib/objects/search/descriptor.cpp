#include "objects/search/descriptor.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "objects/search/descriptor.cpp"
#include "core/wide_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

constexpr int pairs = ObjectNetworks::descriptor_pairs;

HWY_INLINE WideFloats zero_byte() { return hn::Set(wide_floats, 128); }
HWY_INLINE WideFloats values_at(const Descriptor& descriptor, int index) {
  return load_wide(&descriptor[index]) - zero_byte();
}
HWY_INLINE float total_of(WideFloats values) {
  return hn::GetLane(hn::SumOfLanes(wide_floats, values));
}

/// Gives the real and the imaginary parts.
HWY_INLINE std::array<WideFloats, 2> rolled_at(const Descriptor& descriptor, const Roll& roll,
                                               int pair) {
  const WideFloats real = values_at(descriptor, pair);
  const WideFloats imaginary = values_at(descriptor, pairs + pair);
  const WideFloats cosine = load_wide(&roll.cosines[pair]);
  const WideFloats sine = load_wide(&roll.sines[pair]);
  return {hn::NegMulAdd(imaginary, sine, real * cosine),
          hn::MulAdd(real, sine, imaginary * cosine)};
}

void round_values(const float* values, Descriptor& descriptor) {
  for (int index = 0; index < 2 * pairs; index += wide_lanes)
    store_wide(load_wide(values + index) + zero_byte(), &descriptor[index]);
}

float sum_squares(const Descriptor& descriptor) {
  WideFloats sum = hn::Zero(wide_floats);
  for (int index = 0; index < 2 * pairs; index += wide_lanes)
    sum = hn::MulAdd(values_at(descriptor, index), values_at(descriptor, index), sum);
  return total_of(sum);
}

void roll_values(const Descriptor& descriptor, const Roll& roll, Descriptor& rolled) {
  for (int pair = 0; pair < pairs; pair += wide_lanes) {
    const auto [real, imaginary] = rolled_at(descriptor, roll, pair);
    store_wide(real + zero_byte(), &rolled[pair]);
    store_wide(imaginary + zero_byte(), &rolled[pairs + pair]);
  }
}

void match_all(std::span<const Descriptor> view, const Roll& roll, const Descriptor* const* picture,
               float* products) {
  for (std::size_t cell = 0; cell < view.size(); ++cell) {
    WideFloats sum = hn::Zero(wide_floats);
    for (int pair = 0; pair < pairs; pair += wide_lanes) {
      const auto [real, imaginary] = rolled_at(view[cell], roll, pair);
      sum += hn::MulAdd(real, values_at(*picture[cell], pair),
                        imaginary * values_at(*picture[cell], pairs + pair));
    }
    products[cell] = total_of(sum);
  }
}

/// A sum has at most 20 bits and a sign, which leaves these to say where it is.
constexpr int index_bits = 11;

/// For each of `width` columns, the highest sum in any row, with that row in its lowest bits.
HWY_INLINE void column_maxima(std::span<const std::int32_t> sums, int width, std::int32_t* maxima) {
  const int rows = std::min(static_cast<int>(sums.size()) / width, 1 << index_bits);
  for (int column = 0; column < width; column += wide_lanes) {
    WideInts best = hn::Set(wide_ints, INT_MIN);
    for (int row = 0; row < rows; ++row) {
      const WideInts sum = hn::LoadU(wide_ints, &sums[row * width + column]);
      best = hn::Max(best, hn::Or(hn::ShiftLeft<index_bits>(sum), hn::Set(wide_ints, row)));
    }
    hn::StoreU(best, wide_ints, maxima + column);
  }
}

/// Writes the indices of the `count` highest sums that are each in another of `Width` columns.
template <int Width>
HWY_INLINE void highest_in_columns(std::span<const std::int32_t> sums, int count, int* indices) {
  std::array<std::int32_t, Width> maxima;
  column_maxima(sums, Width, maxima.data());
  // The column takes the row's place, so that the highest says where it is.
  constexpr int mask = (1 << index_bits) - 1;
  std::array<WideInts, Width / wide_lanes> keys;
  for (int index = 0; index < std::ssize(keys); ++index) {
    keys[index] = hn::Or(
        hn::AndNot(hn::Set(wide_ints, mask), hn::LoadU(wide_ints, &maxima[index * wide_lanes])),
        hn::Iota(wide_ints, index * wide_lanes));
  }
  for (int rank = 0; rank < count; ++rank) {
    WideInts best = keys[0];
    for (const WideInts& key : keys) best = hn::Max(best, key);
    best = hn::MaxOfLanes(wide_ints, best);
    for (WideInts& key : keys) key = hn::IfThenElse(key == best, hn::Set(wide_ints, INT_MIN), key);
    const int column = hn::GetLane(best) & mask;
    indices[rank] = (maxima[column] & mask) * Width + column;
  }
}

void highest_in_runs(std::span<const std::int32_t> sums, int count, int* indices) {
  highest_in_columns<ByteWeights::column_run>(sums, count, indices);
}

void highest_words(std::span<const std::int32_t> sums, int count, int* indices) {
  highest_in_columns<ObjectNetworks::word_count>(sums, count, indices);
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(round_values);
HWY_EXPORT(sum_squares);
HWY_EXPORT(roll_values);
HWY_EXPORT(match_all);
HWY_EXPORT(highest_in_runs);
HWY_EXPORT(highest_words);

Descriptor rounded_descriptor(std::span<const float> values) {
  Descriptor descriptor;
  HWY_DYNAMIC_DISPATCH(round_values)(values.data(), descriptor);
  return descriptor;
}

float squared_length(const Descriptor& descriptor) {
  return HWY_DYNAMIC_DISPATCH(sum_squares)(descriptor);
}

const Roll& Roll::of(int step) {
  static const std::vector<Roll> rolls = [] {
    std::vector<Roll> all(steps);
    for (int index = 0; index < steps; ++index) {
      const float angle = index * step_angle;
      all[index].cosine = std::cos(angle);
      all[index].sine = std::sin(angle);
      for (int pair = 0; const int harmonic : ObjectNetworks::shipped().harmonics) {
        all[index].cosines[pair] = std::cos(harmonic * angle);
        all[index].sines[pair++] = std::sin(harmonic * angle);
      }
    }
    return all;
  }();
  return rolls[(step % steps + steps) % steps];
}

Descriptor Roll::apply(const Descriptor& descriptor) const {
  Descriptor rolled;
  HWY_DYNAMIC_DISPATCH(roll_values)(descriptor, *this, rolled);
  return rolled;
}

void match_descriptors(std::span<const Descriptor> view, const Roll& roll,
                       const Descriptor* const* picture, float* products) {
  HWY_DYNAMIC_DISPATCH(match_all)(view, roll, picture, products);
}

void nearest_words(const Descriptor* descriptors, std::span<const int> starts,
                   const ByteWeights& vocabulary, int count, std::vector<Word>& words) {
  constexpr std::size_t batch = 16;
  constexpr int word_count = ObjectNetworks::word_count;
  const std::size_t width = vocabulary.columns;
  std::vector<std::int32_t> sums(batch * width);
  std::vector<int> indices(count);
  words.clear();
  for (std::size_t first = 0; first < starts.size(); first += batch) {
    const auto some = starts.subspan(first, std::min(batch, starts.size() - first));
    multiply({reinterpret_cast<const std::uint8_t*>(descriptors), some}, vocabulary, sums.data());
    for (std::size_t row = 0; row < some.size(); ++row) {
      HWY_DYNAMIC_DISPATCH(highest_words)
      (std::span(sums).subspan(row * width, width), count, indices.data());
      for (const int index : indices) {
        words.push_back({static_cast<std::uint8_t>(index % word_count),
                         static_cast<std::uint8_t>(index / word_count * Roll::steps /
                                                   ObjectNetworks::word_rolls)});
      }
    }
  }
}

void highest_sums(std::span<const std::int32_t> sums, int count, int* indices) {
  HWY_DYNAMIC_DISPATCH(highest_in_runs)(sums, count, indices);
}

}  // namespace tangible
#endif
