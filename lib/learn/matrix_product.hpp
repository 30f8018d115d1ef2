#pragma once

#include <span>
#include <vector>

namespace tangible {

/// A matrix whose element (r, c) is `data[rows[r] + columns[c]]`. The tables let one product serve
/// dense layers, convolutions with no unrolled copy of their input, and transposes.
template <class Value>
struct IndexedMatrix {
  Value* data;
  std::span<const int> rows;
  std::span<const int> columns;
};

/// The columns of a product's right factor and of its result come in contiguous runs this long.
constexpr int column_run = 16;

/// result += left * right
void multiply_add(IndexedMatrix<const float> left, IndexedMatrix<const float> right,
                  IndexedMatrix<float> result);

/// The table 0, step, 2 * step, ...
std::vector<int> even_offsets(int count, int step);

}  // namespace tangible
