#include "objects/view/view_crop.hpp"

namespace tangible {
namespace {

/// The warp is worked out exactly this many pixels apart, and is linear between.
constexpr int knot_step = 8;
/// Where one of the crop's pixels spans more of the frame's than this, the frame is first reduced.
constexpr float aliasing_step = 1.6F;
constexpr float reduced_step = 1.25F;

}  // namespace

ViewWarp::ViewWarp(const MeshView& view, const Vector3& middle, const Pose& mesh_to_camera,
                   const Camera& camera)
    : camera_(&camera) {
  const Pose view_to_camera = mesh_to_camera * view.mesh_to_view.inverse();
  const float depth = (view.mesh_to_view * middle).z();
  homography_.leftCols<2>() = view_to_camera.linear().leftCols<2>() * (depth / view.focal);
  homography_.col(2) = view_to_camera * view.unproject({}, depth);
}

void ViewCrop::read(const FrameView& frame, const Exposure& exposure, const ViewWarp& warp,
                    cv::Size size) {
  const cv::Size knots((size.width - 1) / knot_step + 2, (size.height - 1) / knot_step + 2);
  corners_.resize(knots.area());
  for (int index = 0; index < knots.area(); ++index) {
    const cv::Point knot(index % knots.width, index / knots.width);
    corners_[index] = warp(Point(knot * knot_step) + Point(0.5F, 0.5F));
  }
  FrameView source = frame;
  const float step =
      length(corners_[knots.width + 1] - corners_[0]) / (knot_step * std::sqrt(2.0F));
  const Box region = bounding_box(corners_) & bounds_of(frame.size());
  if (step > aliasing_step && region.width > step && region.height > step) {
    const cv::Size reduced(cv::Size2f(region.size()) * (reduced_step / step));
    reader_.read(frame, region, reduced, reduced_);
    source = reduced_.view();
    for (Point& corner : corners_)
      corner = {(corner.x - region.x) * reduced.width / region.width,
                (corner.y - region.y) * reduced.height / region.height};
  }

  // Each run of pixels is written whole, and the next row overwrites what a row has too many.
  samples_.resize(size.area() + knot_step);
  for (int y = 0; y < size.height; ++y) {
    const Point* above = &corners_[y / knot_step * knots.width];
    const float share = static_cast<float>(y % knot_step) / knot_step;
    const auto knot_at = [&](int column) {
      return above[column] + (above[column + knots.width] - above[column]) * share;
    };
    for (int column = 0; column + 1 < knots.width; ++column) {
      const Point from = knot_at(column);
      const Point stride = (knot_at(column + 1) - from) / knot_step;
      using Run = Eigen::Array<float, knot_step, 1>;
      const Run steps(0, 1, 2, 3, 4, 5, 6, 7);
      const int first = y * size.width + column * knot_step;
      Run::Map(&samples_.x[first]) = from.x + stride.x * steps;
      Run::Map(&samples_.y[first]) = from.y + stride.y * steps;
    }
  }
  samples_.read(source);
  pixels_.resize(samples_.x.size() * Exposure::channel_count);
  exposure.write_all(samples_, pixels_.data());
}

}  // namespace tangible
