#include "learn/byte_product.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/byte_product.cpp"
#include "core/wide_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

/// Each lane holds four unsigned `bytes` and four signed `weights`. Highway 1.0 has no name for
/// this.
HWY_INLINE WideInts add_products(WideInts sum, WideInts bytes, WideInts weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // As an intrinsic, GCC 12 copies each sum to another register and back.
  asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(bytes.raw), "v"(weights.raw));
  return sum;
#elif HWY_TARGET == HWY_AVX3
  return sum + WideInts{_mm512_madd_epi16(_mm512_maddubs_epi16(bytes.raw, weights.raw),
                                          _mm512_set1_epi16(1))};
#elif HWY_TARGET == HWY_AVX2
  return sum + WideInts{_mm256_madd_epi16(_mm256_maddubs_epi16(bytes.raw, weights.raw),
                                          _mm256_set1_epi16(1))};
#elif HWY_TARGET == HWY_SSE4
  return sum +
         WideInts{_mm_madd_epi16(_mm_maddubs_epi16(bytes.raw, weights.raw), _mm_set1_epi16(1))};
#elif HWY_TARGET == HWY_SCALAR
  for (int shift = 0; shift < 32; shift += 8) {
    sum.raw += (bytes.raw >> shift & 0xFF) * static_cast<std::int8_t>(weights.raw >> shift);
  }
  return sum;
#else
  const hn::Repartition<std::int16_t, WideTag> halves;
  const auto left = hn::BitCast(halves, bytes);
  const auto right = hn::BitCast(halves, weights);
  const auto low = hn::Set(halves, 0xFF);
  const WideInts pairs =
      hn::BitCast(wide_ints, hn::And(left, low) * hn::ShiftRight<8>(hn::ShiftLeft<8>(right)) +
                                 hn::And(hn::ShiftRight<8>(left), low) * hn::ShiftRight<8>(right));
  return sum + hn::ShiftRight<16>(pairs) + hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs));
#endif
}

template <int Rows, int Vectors, class Finish>
HWY_INLINE void multiply_tile(const ByteRows& rows, int row, const ByteWeights& weights, int column,
                              const Finish& finish) {
  constexpr int run = ByteWeights::column_run;
  std::array<std::array<WideInts, Vectors>, Rows> sums;
  std::array<const std::int32_t*, Vectors> columns;
  std::array<const std::uint8_t*, Rows> bytes;
#pragma GCC unroll 4
  for (int v = 0; v < Vectors; ++v) {
    const int first = column + v * wide_lanes;
    columns[v] = reinterpret_cast<const std::int32_t*>(weights.packed.data()) +
                 static_cast<std::ptrdiff_t>(first / run) * (weights.depth / 4) * run + first % run;
#pragma GCC unroll 8
    for (int r = 0; r < Rows; ++r) sums[r][v] = hn::LoadU(wide_ints, &weights.biases[first]);
  }
#pragma GCC unroll 8
  for (int r = 0; r < Rows; ++r) bytes[r] = rows.bytes + rows.starts[row + r];
  const std::ptrdiff_t length = weights.depth / rows.pieces;
  std::ptrdiff_t step = 0;
  for (std::ptrdiff_t piece = 0, pieces = rows.pieces; piece < pieces; ++piece) {
    for (std::ptrdiff_t at = piece * rows.pitch, end = at + length; at < end;
         at += 4, step += run) {
      std::array<WideInts, Vectors> loaded;
#pragma GCC unroll 4
      for (int v = 0; v < Vectors; ++v) loaded[v] = hn::LoadU(wide_ints, columns[v] + step);
#pragma GCC unroll 8
      for (int r = 0; r < Rows; ++r) {
        std::int32_t four = 0;
        std::memcpy(&four, bytes[r] + at, sizeof four);
        const WideInts spread = hn::Set(wide_ints, four);
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) sums[r][v] = add_products(sums[r][v], spread, loaded[v]);
      }
    }
  }
#pragma GCC unroll 8
  for (int r = 0; r < Rows; ++r) {
#pragma GCC unroll 4
    for (int v = 0; v < Vectors; ++v) finish(sums[r][v], row + r, column + v * wide_lanes);
  }
}

template <int Rows, int Vectors, class Finish>
HWY_NOINLINE void multiply_strip(const ByteRows& rows, const ByteWeights& weights, int column,
                                 const Finish finish) {
  const auto count = static_cast<int>(rows.starts.size());
  if (count < Rows) {
    for (int row = 0; row < count; ++row)
      multiply_tile<1, Vectors>(rows, row, weights, column, finish);
    return;
  }
  // The last tile overlaps the one before it.
  for (int row = 0; row < count; row += Rows)
    multiply_tile<Rows, Vectors>(rows, std::min(row, count - Rows), weights, column, finish);
}

/// The tiles are as large as the registers allow.
template <class Finish>
void multiply_all(const ByteRows& rows, const ByteWeights& weights, const Finish& finish) {
  for (int column = 0; column < weights.columns;) {
    const int left = (weights.columns - column) / wide_lanes;
    if constexpr (wide_lanes < ByteWeights::column_run) {
      multiply_strip<4, 2>(rows, weights, column, finish);
      column += 2 * wide_lanes;
    } else if (left == 1) {
      multiply_strip<8, 1>(rows, weights, column, finish);
      column += wide_lanes;
    } else if (left == 2 || left == 4) {
      multiply_strip<8, 2>(rows, weights, column, finish);
      column += 2 * wide_lanes;
    } else {
      multiply_strip<8, 3>(rows, weights, column, finish);
      column += 3 * wide_lanes;
    }
  }
}

void multiply_to_sums(const ByteRows& rows, const ByteWeights& weights, std::int32_t* sums) {
  const std::ptrdiff_t pitch = weights.columns;
  multiply_all(rows, weights, [=](WideInts sum, int row, int column) HWY_ATTR {
    hn::StoreU(sum, wide_ints, sums + row * pitch + column);
  });
}

void multiply_to_bytes(const ByteRows& rows, const ByteWeights& weights, const float* scales,
                       std::uint8_t* target, const int* starts) {
  multiply_all(rows, weights, [=](WideInts sum, int row, int column) HWY_ATTR {
    store_wide(hn::ConvertTo(wide_floats, sum) * load_wide(scales + column),
               target + starts[row] + column);
  });
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(multiply_to_sums);
HWY_EXPORT(multiply_to_bytes);

ByteWeights::ByteWeights(int depth, int columns)
    : depth(depth),
      columns((columns + column_run - 1) / column_run * column_run),
      packed(static_cast<std::size_t>(depth) * this->columns),
      biases(this->columns) {}

void ByteWeights::set_column(int column, std::span<const std::int8_t> weights, std::int32_t bias) {
  std::int8_t* first = &packed[static_cast<std::size_t>(column / column_run) * column_run * depth +
                               column % column_run * 4];
  for (int at = 0; at < depth; at += 4) std::memcpy(first + at * column_run, &weights[at], 4);
  biases[column] = bias;
}

void multiply(const ByteRows& rows, const ByteWeights& weights, std::int32_t* sums) {
  HWY_DYNAMIC_DISPATCH(multiply_to_sums)(rows, weights, sums);
}

void multiply(const ByteRows& rows, const ByteWeights& weights, const float* scales,
              std::uint8_t* target, std::span<const int> starts) {
  HWY_DYNAMIC_DISPATCH(multiply_to_bytes)(rows, weights, scales, target, starts.data());
}

}  // namespace tangible
#endif
