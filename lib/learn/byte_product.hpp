#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tangible {

/// Columns of small signed weights, packed for products with rows of unsigned bytes.
class ByteWeights {
 public:
  /// With no more than this, two products fit 16 bits, and every instruction set gives one result.
  static constexpr int largest = 63;
  static constexpr int column_run = 16;

  ByteWeights() = default;
  /// `depth` is a multiple of 4. The columns are rounded up to whole runs, and start at zero.
  ByteWeights(int depth, int columns);
  /// Its products start from `bias`.
  void set_column(int column, std::span<const std::int8_t> weights, std::int32_t bias);

  int depth = 0;
  int columns = 0;
  std::vector<std::int8_t> packed;  ///< by run, four depths, column in the run, and depth
  std::vector<std::int32_t> biases;
};

/// Rows of bytes that are each made of `pieces` equal pieces, `pitch` bytes apart.
struct ByteRows {
  const std::uint8_t* bytes;
  std::span<const int> starts;
  int pieces = 1;
  int pitch = 0;
};

/// Writes a sum for each row and column, row by row.
void multiply(const ByteRows& rows, const ByteWeights& weights, std::int32_t* sums);

/// Scales each column's sums, cuts them to 0..255, and writes a row's from `target + starts[row]`.
void multiply(const ByteRows& rows, const ByteWeights& weights, const float* scales,
              std::uint8_t* target, std::span<const int> starts);

}  // namespace tangible
