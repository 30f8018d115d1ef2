#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

/// Along a side of a DICT_4X4_100 marker, with its black border.
constexpr int marker_cells = 6;

struct Marker {
  int id;
  std::vector<Point> corners;  ///< clockwise from its top left, with pixel centres on whole numbers
};

/// A pixel for each cell.
cv::Mat1b draw_marker(int id);
std::vector<Marker> find_markers(const cv::Mat1b& grey);

}  // namespace tangible
