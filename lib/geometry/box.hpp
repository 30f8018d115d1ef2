#pragma once

#include <algorithm>
#include <cmath>
#include <opencv2/core/types.hpp>
#include <vector>

namespace tangible {

/// Coordinates are continuous: pixel (0, 0) covers the square from (0, 0) to (1, 1).
using Point = cv::Point2f;
using Box = cv::Rect2f;

inline float length(Point vector) { return std::sqrt(vector.dot(vector)); }
inline Point centre(const Box& box) { return (box.tl() + box.br()) / 2; }
inline float longer_side(const Box& box) { return std::max(box.width, box.height); }

inline Box box_around(Point middle, cv::Size2f size) { return {middle - Point(size) / 2, size}; }
inline Box square_around(Point middle, float side) { return box_around(middle, {side, side}); }
inline Box square_of(const Box& box) { return square_around(centre(box), longer_side(box)); }
inline Box scaled(const Box& box, float factor) { return {box.tl() * factor, box.size() * factor}; }
inline Box bounds_of(cv::Size size) { return {Point(), cv::Size2f(size)}; }

inline Box bounding_box(const std::vector<Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {Point(left.x, top.y), Point(right.x, bottom.y)};
}

inline bool have_one_shape(cv::Size2d a, cv::Size2d b, double tolerance) {
  return std::abs(a.aspectRatio() / b.aspectRatio() - 1) < tolerance;
}

/// From one grid over a picture to another.
struct Rescale {
  Rescale(cv::Size from, cv::Size to)
      : across(static_cast<float>(to.width) / from.width),
        down(static_cast<float>(to.height) / from.height) {}

  Point operator()(Point point) const { return {point.x * across, point.y * down}; }
  Box operator()(const Box& box) const { return {(*this)(box.tl()), (*this)(box.br())}; }

  float across;
  float down;
};

/// Intersection over union.
inline float overlap(const Box& a, const Box& b) {
  const float shared = (a & b).area();
  return shared > 0 ? shared / (a.area() + b.area() - shared) : 0;
}

/// The share of the smaller box that lies inside the other.
inline float containment(const Box& a, const Box& b) {
  const float shared = (a & b).area();
  return shared > 0 ? shared / std::min(a.area(), b.area()) : 0;
}

/// The cells of a grid that the box touches.
inline cv::Rect cells_under(const Box& box, float cell_side, cv::Size grid) {
  const Box cells = scaled(box, 1 / cell_side) & bounds_of(grid);
  const cv::Rect touched(cv::Point(cvFloor(cells.x), cvFloor(cells.y)),
                         cv::Point(cvCeil(cells.br().x), cvCeil(cells.br().y)));
  return touched & cv::Rect(cv::Point(), grid);
}

}  // namespace tangible
