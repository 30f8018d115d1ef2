#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>

#include "geometry/box.hpp"

namespace tangible {

// A shape says how much of each pixel it covers, a row at a time:
//   bounds()            holds all that it covers;
//   columns(y)          holds all that it covers in rows y and y + 1;
//   cover(y, columns, opacity, out) writes that row's coverage, from 0 to `opacity`.

struct Block {
  [[nodiscard]] cv::Rect bounds() const { return area; }
  [[nodiscard]] cv::Range columns(int /*y*/) const { return {area.x, area.br().x}; }
  void cover(int y, cv::Range columns, int opacity, std::uint8_t* out) const;

  cv::Rect area;
};

/// A line with round ends; a disc if they coincide.
class Stroke {
 public:
  Stroke(Point from, Point to, float thickness);

  [[nodiscard]] cv::Rect bounds() const;
  [[nodiscard]] cv::Range columns(int y) const;
  void cover(int y, cv::Range columns, int opacity, std::uint8_t* out) const;

 private:
  Point from_;
  Point along_;
  float inverse_square_;  ///< of the length
  float reach_;           ///< the distance at which coverage ends
  float strength_;        ///< a line thinner than a pixel is drawn fainter instead
};

struct Stencil {
  [[nodiscard]] cv::Rect bounds() const { return {corner, coverage.size()}; }
  [[nodiscard]] cv::Range columns(int /*y*/) const { return {corner.x, corner.x + coverage.cols}; }
  void cover(int y, cv::Range columns, int opacity, std::uint8_t* out) const;

  cv::Mat1b coverage;
  cv::Point corner;
};

}  // namespace tangible
