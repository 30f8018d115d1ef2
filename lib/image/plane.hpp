#pragma once

#include <algorithm>
#include <cstring>
#include <opencv2/core.hpp>

namespace tangible {

/// Repeats the first and last of `width` samples `reach` times.
template <class Sample>
void extend_row(Sample* row, int width, int reach) {
  std::fill_n(row - reach, reach, row[0]);
  std::fill_n(row + width, reach, row[width - 1]);
}

/// An image with spare samples on every side, so that vector loops and filters need no edge cases.
template <class Sample>
class Plane {
 public:
  static constexpr int margin = 8;

  Plane() = default;
  Plane(const Plane&) = delete;
  Plane& operator=(const Plane&) = delete;
  Plane(Plane&&) noexcept = default;
  Plane& operator=(Plane&&) noexcept = default;
  ~Plane() = default;

  /// Allocates only to grow. The samples are unspecified afterwards.
  void resize(cv::Size size) {
    constexpr int widest_vector = 32;
    const int columns = std::max(storage_.cols, size.width + 2 * margin + widest_vector);
    const int rows = std::max(storage_.rows, size.height + 2 * margin);
    if (storage_.size() != cv::Size(columns, rows))
      storage_ = cv::Mat_<Sample>::zeros(rows, columns);
    size_ = size;
  }

  [[nodiscard]] cv::Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  /// In samples.
  [[nodiscard]] std::ptrdiff_t stride() const { return storage_.cols; }
  Sample* operator[](int y) { return storage_[y + margin] + margin; }
  const Sample* operator[](int y) const { return storage_[y + margin] + margin; }
  /// Shares the samples.
  [[nodiscard]] cv::Mat_<Sample> mat() const { return storage_(cv::Rect({margin, margin}, size_)); }

  /// Repeats the outermost samples `reach` times, at most `margin`.
  void extend_edges(int reach) {
    for (int y = 0; y < height(); ++y) extend_row((*this)[y], width(), reach);
    const std::size_t bytes = (width() + 2 * reach) * sizeof(Sample);
    for (int step = 1; step <= reach; ++step) {
      std::memcpy((*this)[-step] - reach, (*this)[0] - reach, bytes);
      std::memcpy((*this)[height() - 1 + step] - reach, (*this)[height() - 1] - reach, bytes);
    }
  }

 private:
  cv::Mat_<Sample> storage_;
  cv::Size size_;
};

}  // namespace tangible
