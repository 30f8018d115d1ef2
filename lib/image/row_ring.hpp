#pragma once

#include <bit>

#include "image/plane.hpp"

namespace tangible {

/// The latest rows of an image that is made and used a row at a time, and so stays in the cache.
/// Rows above and below the image are its first and last.
class RowRing {
 public:
  void resize(cv::Size image, int kept_rows) {
    size_ = image;
    rows_.resize({image.width, static_cast<int>(std::bit_ceil(static_cast<unsigned>(kept_rows)))});
  }

  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] bool has_row(int y) const { return y >= 0 && y < size_.height; }

  float* operator[](int y) {
    return rows_[std::clamp(y, 0, size_.height - 1) & (rows_.height() - 1)];
  }
  /// A row that is no part of the image.
  float* scratch() { return rows_[-1]; }

  /// Repeats the first and last samples of one of its rows `reach` times.
  void extend(float* row, int reach) const { extend_row(row, width(), reach); }

 private:
  Plane<float> rows_;
  cv::Size size_;
};

}  // namespace tangible
