#pragma once

#include <vector>

#include "geometry/camera.hpp"
#include "geometry/rasteriser.hpp"
#include "objects/view/exposure.hpp"

namespace tangible {

/// Takes a view's pixels to the frame's, through the plane that crosses the object's middle. So a
/// view that was drawn for one pose also serves those near it.
class ViewWarp {
 public:
  /// The camera must outlive this.
  ViewWarp(const MeshView& view, const Vector3& middle, const Pose& mesh_to_camera,
           const Camera& camera);

  Point operator()(Point pixel) const {
    return camera_->project(homography_ * Vector3(pixel.x, pixel.y, 1));
  }

 private:
  Matrix3 homography_;
  const Camera* camera_;
};

/// The part of a frame that lies under a view.
class ViewCrop {
 public:
  void read(const FrameView& frame, const Exposure& exposure, const ViewWarp& warp, cv::Size size);

  /// Exposure's channels, by row and column.
  [[nodiscard]] const std::uint8_t* pixels() const { return pixels_.data(); }

 private:
  std::vector<Point> corners_;
  FrameReader reader_;
  ColourPlanes reduced_;
  PointSamples samples_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace tangible
