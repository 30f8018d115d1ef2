#include "objects/sheet/sheet.hpp"

#include "objects/sheet/markers.hpp"

namespace tangible::sheet {
namespace {

/// In cells. Markers lie in the white squares, in reading order, and the first square is black.
cv::Rect marker_area(int id) {
  const int row = id / (columns / 2);
  const int column = 2 * (id % (columns / 2)) + (row + 1) % 2;
  return {column * cells_per_square + 1, row * cells_per_square + 1, marker_cells, marker_cells};
}

}  // namespace

const cv::Mat1b& pattern() {
  static const cv::Mat1b cells = [] {
    cv::Mat1b drawn = cv::Mat1b::zeros(rows * cells_per_square, columns * cells_per_square);
    for (int id = 0; id < marker_count; ++id) {
      const cv::Rect area = marker_area(id);
      drawn(area - cv::Point(1, 1) + cv::Size(2, 2)) = 255;
      draw_marker(id).copyTo(drawn(area));
    }
    return drawn;
  }();
  return cells;
}

std::array<Point, 4> marker_corners(int id) {
  const Box area = marker_area(id);
  return {place_of(area.tl()), place_of({area.br().x, area.y}), place_of(area.br()),
          place_of({area.x, area.br().y})};
}

std::vector<Point> crossings() {
  std::vector<Point> places;
  for (int row = 1; row < rows; ++row) {
    for (int column = 1; column < columns; ++column)
      places.push_back(place_of(cv::Point(column, row) * cells_per_square));
  }
  return places;
}

Pose table_to_board() {
  return pose_of(Vector3(1, -1, -1).asDiagonal(), {width / 2, height / 2, 0});
}

}  // namespace tangible::sheet
