#include "objects/pose/keyframe.hpp"

namespace tangible {
namespace {

constexpr float least_seen = 0.6F;
/// A surface that was seen more edge on than this has too few pixels.
constexpr float least_facing = 0.2F;

}  // namespace

Keyframe::Keyframe(const MeshImage& image, const Comparer& comparer)
    : view_(image.view), colours_(view_.size) {
  constexpr int side = MeshImage::cell_side;
  std::copy_n(comparer.crop().pixels(), colours_.total() * colours_.elemSize(), colours_.data);
  cv::Mat1f seen = cv::Mat1f::zeros(view_.size / side + cv::Size(1, 1));
  for (std::size_t cell = 0; cell < image.cells.size(); ++cell)
    seen(image.cells[cell].index) = comparer.last().cells_seen[cell];
  cv::Vec4f sum(0, 0, 0, 1e-6F);
  for (int y = 0; y < colours_.rows; ++y) {
    for (int x = 0; x < colours_.cols; ++x) {
      const int cover =
          image.pixels[(y * colours_.cols + x) * MeshImage::channel_count + MeshImage::cover];
      const bool usable =
          cover == 255 && seen((y + side / 2) / side, (x + side / 2) / side) > least_seen;
      colours_(y, x)[3] = usable ? 255 : 0;
      if (usable) sum += cv::Vec4f(colours_(y, x));
    }
  }
  mean_ = cv::Vec3f(sum.val) * (255 / sum[3]);
}

void Keyframe::paint(SurfaceMap& surface, bool coloured) const {
  const Pose view_to_mesh = surface.view.mesh_to_view.inverse();
  const Vector3 forward = (view_.mesh_to_view * view_to_mesh).linear().row(2);
  for (int y = 0; y < surface.nearness.rows; ++y) {
    for (int x = 0; x < surface.nearness.cols; ++x) {
      if (surface.nearness(y, x) == 0) continue;
      const Point place = view_.project(
          view_to_mesh * surface.view.unproject({x + 0.5F, y + 0.5F}, 1 / surface.nearness(y, x)));
      const cv::Point pixel(cvFloor(place.x), cvFloor(place.y));
      const bool known = cv::Rect({}, view_.size).contains(pixel) && colours_(pixel)[3] != 0 &&
                         -forward.dot(Vector3(surface.normals(y, x).val)) > least_facing;
      if (known) {
        surface.colours(y, x) = cv::Vec3b(colours_(pixel).val);
      } else if (!coloured) {
        surface.colours(y, x) = mean_;
      }
    }
  }
}

}  // namespace tangible
