#include "draw/shapes.hpp"

#include <cstring>

namespace tangible {
namespace {

/// Without comparisons, which would keep the compiler from vectorising.
float within_unit(float value) { return (std::abs(value) - std::abs(value - 1) + 1) / 2; }

}  // namespace

void Block::cover(int /*y*/, cv::Range columns, int opacity, std::uint8_t* out) const {
  std::memset(out, opacity, columns.size());
}

Stroke::Stroke(Point from, Point to, float thickness)
    : from_(from),
      along_(to - from),
      inverse_square_(1 / std::max(along_.dot(along_), 1e-6F)),
      reach_(std::max(thickness, 1.0F) / 2 + 0.5F),
      strength_(std::min(thickness, 1.0F)) {}

cv::Rect Stroke::bounds() const {
  const Box ends(from_, from_ + along_);
  return {cv::Point(cvFloor(ends.x - reach_), cvFloor(ends.y - reach_)),
          cv::Point(cvCeil(ends.br().x + reach_), cvCeil(ends.br().y + reach_))};
}

cv::Range Stroke::columns(int y) const {
  float first = 0;
  float last = 1;
  if (std::abs(along_.y) > 1) {
    first = std::clamp((y - reach_ - from_.y) / along_.y, 0.0F, 1.0F);
    last = std::clamp((y + 2 + reach_ - from_.y) / along_.y, 0.0F, 1.0F);
  }
  const auto [left, right] = std::minmax({first * along_.x, last * along_.x});
  return {cvFloor(from_.x + left - reach_), cvCeil(from_.x + right + reach_)};
}

void Stroke::cover(int y, cv::Range columns, int opacity, std::uint8_t* out) const {
  const Stroke line = *this;  // so that writing to `out` cannot change it
  const Point first = Point(columns.start + 0.5F, y + 0.5F) - from_;
  const float full = opacity * strength_;
  const int count = columns.size();
  for (int index = 0; index < count; ++index) {
    const Point place(first.x + index, first.y);
    const float share = within_unit(place.dot(line.along_) * line.inverse_square_);
    const float distance = length(place - line.along_ * share);
    out[index] = static_cast<int>(within_unit(line.reach_ - distance) * full + 0.25F);
  }
}

void Stencil::cover(int y, cv::Range columns, int opacity, std::uint8_t* out) const {
  const std::uint8_t* row = &coverage(y - corner.y, columns.start - corner.x);
  const int count = columns.size();
  for (int index = 0; index < count; ++index)
    out[index] = static_cast<std::uint16_t>(row[index] * (opacity + 1)) >> 8U;
}

}  // namespace tangible
