#include "objects/scan/contact_sheet.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"

namespace tangible {
namespace {

constexpr int columns = 6;
constexpr int tile = 240;
constexpr int caption_height = 40;
const cv::Vec3b page_colour(58, 62, 70);

void write(const std::string& text, cv::Point start, cv::Mat3b& picture) {
  cv::putText(picture, text, start, cv::FONT_HERSHEY_SIMPLEX, 0.6, cv::Scalar::all(255), 1,
              cv::LINE_AA);
}

cv::Mat3b drawn(const Mesh& mesh, const MeshView& view, float ambient, Rasteriser& rasteriser) {
  rasteriser.draw(mesh, view);
  cv::Mat3b picture(view.size, page_colour);
  Light light;
  light.ambient = ambient;
  composite(rasteriser.shade(light), picture);
  return picture;
}

void place(const cv::Mat3b& picture, int row, int column, cv::Mat3b& page) {
  const cv::Size size =
      cv::Size2f(picture.size()) * ((tile - 6.0F) / std::max(picture.cols, picture.rows));
  const cv::Point corner =
      cv::Point(column, row) * tile + cv::Point(cv::Size(tile, tile) - size) / 2;
  cv::resize(picture, page(cv::Rect(corner, size)), size, 0, 0, cv::INTER_AREA);
}

}  // namespace

std::string summary_of(const Scan& scan) {
  const Vector3 size = 1000 * scan.mesh.bounds().sizes();
  std::string text = cv::format("%.1f x %.1f x %.1f mm, from %zu views. Not seen:", size.x(),
                                size.y(), size.z(), scan.portraits.size());
  for (const std::string& side : scan.unseen_sides)
    text += " " + side + (&side == &scan.unseen_sides.back() ? "." : ",");
  return text;
}

cv::Mat3b contact_sheet(const Scan& scan) {
  cv::Mat3b page(3 * tile + caption_height, columns * tile, page_colour);
  const Shape shape = Shape::of(scan.mesh);
  Mesh bare = scan.mesh;
  for (Mesh::Vertex& vertex : bare.vertices) vertex = {vertex.place, {225, 225, 225}, {}};
  Rasteriser rasteriser;
  for (int column = 0; column < columns; ++column) {
    const Portrait& portrait = scan.portraits[column * (scan.portraits.size() - 1) / (columns - 1)];
    MeshView view = portrait.view;
    view.mesh_to_view = view.mesh_to_view * scan.mesh_to_table;
    place(drawn(scan.mesh, view, 1, rasteriser), 1, column, page);
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(rasteriser.nearness() > 0, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    cv::Mat3b frame = portrait.rgb.clone();
    cv::drawContours(frame, outlines, -1, {0, 255, 120});
    place(frame, 0, column, page);

    const int axis = column / 2;
    const Vector3 towards = Vector3::Unit(axis) * (column % 2 == 0 ? 1 : -1);
    const Vector3 down = axis == 2 ? -Vector3::UnitY() : -Vector3::UnitZ();
    const Matrix3 rotation = rotation_from_columns(towards.cross(down), down).transpose();
    constexpr float distance = 10;
    const MeshView along{pose_of(rotation, Vector3::UnitZ() * distance * shape.radius),
                         distance * tile, Point(tile, tile), cv::Size(2 * tile, 2 * tile)};
    place(drawn(bare, along, 0.3F, rasteriser), 2, column, page);
    write(cv::format("from %c%c", "+-"[column % 2], "xyz"[axis]),
          {column * tile + 10, 2 * tile + 20}, page);
  }
  write(summary_of(scan), {10, page.rows - 14}, page);
  return page;
}

}  // namespace tangible
