#include "learn/matrix_product.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/matrix_product.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

// Six rows of two vectors fill the sixteen registers of AVX2, with the operands.
constexpr int tile_rows = 6;

template <int Rows>
void multiply_tile(const IndexedMatrix<const float>& left, const IndexedMatrix<const float>& right,
                   const IndexedMatrix<float>& result, int row, int column) {
  std::array<const float*, Rows> left_rows{};
  std::array<Floats, Rows> low;
  std::array<Floats, Rows> high;
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    left_rows[r] = left.data + left.rows[row + r];
    low[r] = high[r] = splat(0);
  }
  const float* panel = right.data + right.columns[column];
  for (std::size_t k = 0; k < left.columns.size(); ++k) {
    const Floats right_low = load(panel + right.rows[k]);
    const Floats right_high = load(panel + right.rows[k] + float_lanes);
    const std::ptrdiff_t offset = left.columns[k];
#pragma GCC unroll 6
    for (int r = 0; r < Rows; ++r) {
      const Floats factor = splat(left_rows[r][offset]);
      low[r] = hn::MulAdd(factor, right_low, low[r]);
      high[r] = hn::MulAdd(factor, right_high, high[r]);
    }
  }
#pragma GCC unroll 6
  for (int r = 0; r < Rows; ++r) {
    float* target = result.data + result.rows[row + r] + result.columns[column];
    store(load(target) + low[r], target);
    store(load(target + float_lanes) + high[r], target + float_lanes);
  }
}

void multiply_add(const IndexedMatrix<const float>& left, const IndexedMatrix<const float>& right,
                  const IndexedMatrix<float>& result) {
  constexpr std::array tiles{multiply_tile<1>, multiply_tile<2>, multiply_tile<3>,
                             multiply_tile<4>, multiply_tile<5>, multiply_tile<tile_rows>};
  const int rows = static_cast<int>(left.rows.size());
  for (int column = 0; column < std::ssize(right.columns); column += 2 * float_lanes) {
    for (int row = 0; row < rows; row += tile_rows) {
      tiles[std::min(tile_rows, rows - row) - 1](left, right, result, row, column);
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(multiply_add);

void multiply_add(IndexedMatrix<const float> left, IndexedMatrix<const float> right,
                  IndexedMatrix<float> result) {
  HWY_DYNAMIC_DISPATCH(multiply_add)(left, right, result);
}

std::vector<int> even_offsets(int count, int step) {
  std::vector<int> offsets(count);
  for (int index = 0; index < count; ++index) offsets[index] = index * step;
  return offsets;
}

}  // namespace tangible
#endif
