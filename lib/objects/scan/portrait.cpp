#include "objects/scan/portrait.hpp"

#include <opencv2/core/eigen.hpp>
#include <opencv2/imgproc.hpp>

#include "objects/sheet/sheet.hpp"

namespace tangible {
namespace {

/// The colours of paper and ink, from around the crossings, which nothing covers.
std::pair<cv::Vec3f, cv::Vec3f> sheet_colours(const SheetView& source, const Camera& camera) {
  std::array<std::vector<cv::Vec3f>, 2> samples;
  for (const cv::Point3f& place : source.detection.places) {
    for (const Point& corner : {Point(-1, -1), Point(1, -1), Point(-1, 1), Point(1, 1)}) {
      const Point near = Point(place.x, place.y) + corner * (sheet::cell / 2);
      const bool is_ink = sheet::pattern()(cvFloor((sheet::height / 2 - near.y) / sheet::cell),
                                           cvFloor((sheet::width / 2 + near.x) / sheet::cell)) == 0;
      const Point pixel = camera.project(
          source.table_to_camera * sheet::on_table(near + corner * (is_ink ? sheet::cell : 0)));
      if (bounds_of(camera.size).contains(pixel))
        samples[is_ink ? 1 : 0].emplace_back(source.rgb(cvFloor(pixel.y), cvFloor(pixel.x)));
    }
  }
  // Shadows and blur only darken the paper, so its brighter half counts.
  const auto typical = [](std::vector<cv::Vec3f>& colours, double from, double to) {
    std::ranges::sort(colours, {}, [](const cv::Vec3f& colour) { return colour[1]; });
    cv::Vec3f sum = cv::Vec3f::all(1);
    float count = 0;
    for (int index = cvFloor(from * colours.size()); index < to * colours.size(); ++index, ++count)
      sum += colours[index];
    return sum / std::max(count, 1.0F);
  };
  return {typical(samples[0], 0.5, 0.9), typical(samples[1], 0.25, 0.75)};
}

Portrait take(const SheetView& source, const Camera& camera, const MeshView& view) {
  cv::Mat3b rgb = source.rgb;
  if (const float shrink = view.focal / camera.focal.x; shrink < 0.7F)
    cv::resize(source.rgb, rgb, {}, shrink, shrink, cv::INTER_AREA);
  const Camera shrunk = camera.scaled_to(rgb.size());
  const Matrix3 to_camera =
      source.table_to_camera.linear() * view.mesh_to_view.linear().transpose();
  cv::Mat2f map(view.size);
  Portrait portrait;
  portrait.view = view;
  portrait.in_frame.create(view.size);
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      const Point pixel = shrunk.project(to_camera * view.unproject({x + 0.5F, y + 0.5F}, 1));
      map(y, x) = {pixel.x - 0.5F, pixel.y - 0.5F};
      portrait.in_frame(y, x) = bounds_of(rgb.size()).contains(pixel) ? 255 : 0;
    }
  }
  cv::remap(rgb, portrait.rgb, map, {}, cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  const auto [paper, ink] = sheet_colours(source, camera);
  const cv::Vec3f gain(cv::Vec3f::all(Portrait::paper).div(paper).val);
  cv::transform(portrait.rgb, portrait.rgb, cv::Matx33f::diag(gain));
  portrait.ink = ink.dot(gain) / 3;
  return portrait;
}

}  // namespace

Portrait Portrait::whole(const SheetView& source, const Camera& camera, float pixel_size) {
  const float scale = std::min(
      1.0F, 1 / (pixel_size * camera.pixels_per_metre(source.table_to_camera.translation())));
  return take(source, camera,
              {source.table_to_camera, camera.focal.x * scale, camera.middle * scale,
               cv::Size(cv::Size2f(camera.size) * scale)});
}

Portrait Portrait::close_up(const SheetView& source, const Camera& camera, const Bounds& bounds,
                            float pixel_size) {
  constexpr int border = 6;
  Shape box;
  box.middle = bounds.center();
  for (int corner = 0; corner < 8; ++corner)
    box.extremes.push_back(bounds.corner(static_cast<Bounds::CornerType>(corner)));
  return take(source, camera,
              MeshView::framing(box, source.table_to_camera, 1 / pixel_size, border));
}

Eigen::Affine3f Portrait::projection() const {
  Eigen::Affine3f lens = Eigen::Affine3f::Identity();
  lens.linear() << view.focal, 0, view.middle.x - 0.5F, 0, view.focal, view.middle.y - 0.5F, 0, 0,
      1;
  return lens * view.mesh_to_view;
}

cv::Matx33f Portrait::table_to_pixels() const {
  const Eigen::Affine3f full = projection();
  Matrix3 flat = full.linear();
  flat.col(2) = full.translation();
  cv::Matx33f homography;
  cv::eigen2cv(flat, homography);
  return homography;
}

cv::Mat1f Portrait::brightness() const {
  cv::Mat1f grey;
  cv::cvtColor(cv::Mat3f(rgb), grey, cv::COLOR_RGB2GRAY);
  return grey;
}

}  // namespace tangible
