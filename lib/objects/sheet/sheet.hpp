#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/pose.hpp"

/// The printed ChArUco sheet. Places on it are in the table's frame: metres from the pattern's
/// middle, with x to the right of the page, y to its top, and z up.
namespace tangible::sheet {

constexpr int columns = 10;
constexpr int rows = 7;
constexpr int marker_count = columns * rows / 2;
constexpr int cells_per_square = 8;
constexpr float square = 0.028F;
constexpr float cell = square / cells_per_square;
constexpr float width = columns * square;
constexpr float height = rows * square;
/// Letter paper is narrower than the pattern, so this much may be missing at either end.
constexpr float trimmed = 2 * cell;

/// From a count of cells right of and below the pattern's top left.
inline Point place_of(Point cells) {
  return {cells.x * cell - width / 2, height / 2 - cells.y * cell};
}
inline Vector3 on_table(Point place) { return {place.x, place.y, 0}; }

/// A pixel for each cell, 0 or 255.
const cv::Mat1b& pattern();
/// Clockwise from its top left.
std::array<Point, 4> marker_corners(int id);
/// Where four squares meet.
std::vector<Point> crossings();
/// OpenCV's frame for the board starts at the top left, and has z pointing into the table.
Pose table_to_board();

}  // namespace tangible::sheet
