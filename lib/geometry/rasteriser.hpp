#pragma once

#include <span>

#include <opencv2/core.hpp>
#include <vector>

#include "geometry/box.hpp"
#include "geometry/mesh.hpp"

namespace tangible {

/// An ideal camera that sees a mesh.
struct MeshView {
  /// Turns the camera to the shape's middle, and sizes the picture to hold all of it with a border.
  static MeshView framing(const Shape& shape, const Pose& mesh_to_camera, float pixels_per_metre,
                          int border);

  [[nodiscard]] Point project(const Vector3& in_mesh) const {
    const Vector3 point = mesh_to_view * in_mesh;
    return middle + Point(point.x(), point.y()) * (focal / point.z());
  }
  /// In the view's frame.
  [[nodiscard]] Vector3 unproject(Point pixel, float depth) const {
    return Vector3((pixel.x - middle.x) / focal, (pixel.y - middle.y) / focal, 1) * depth;
  }
  /// The same picture with `factor` times as many pixels a side.
  [[nodiscard]] MeshView finer(int factor) const {
    return {mesh_to_view, focal * factor, middle * factor, size * factor, winding};
  }

  Pose mesh_to_view;
  float focal;
  Point middle;
  cv::Size size;
  float winding = 0;  ///< the shape's, to skip the triangles that face away
};

struct Light {
  Vector3 towards{-0.3F, -0.4F, -0.87F};  ///< in the view's frame, of length 1
  float ambient = 0.6F;
};

/// Finds the nearest triangle at each pixel.
class Rasteriser {
 public:
  /// The mesh must outlive the questions below. Triangles that reach behind the camera are left
  /// out.
  void draw(const Mesh& mesh, const MeshView& view);

  /// One over the depth, or 0 where there is nothing.
  [[nodiscard]] const cv::Mat1f& nearness() const { return nearness_; }
  /// Gives the covered pixels their surface's own colour. `colours` has the view's size.
  void paint(cv::Mat3f& colours) const;
  /// The same for the surface's normals, which face the camera and are in the view's frame.
  void paint_normals(cv::Mat3f& normals) const;
  /// Premultiplied RGBA.
  [[nodiscard]] cv::Mat4b shade(const Light& light) const;

 private:
  /// A triangle that faces the camera, and the pixels around it.
  struct Visible {
    int index;
    int left;
    int top;
    int right;
    int bottom;
  };

  std::span<const Visible> cull(float winding);
  void fill(const Visible& visible);
  /// Of the corners of the pixel's triangle. They add up to 1.
  [[nodiscard]] cv::Vec3f weights_at(cv::Point pixel, const Mesh::Triangle& triangle) const;

  const Mesh* mesh_ = nullptr;
  Pose mesh_to_view_;
  std::vector<Eigen::Array4f> projected_;  ///< x, y and nearness
  std::vector<Visible> visible_;
  std::vector<float> nearness_store_;
  cv::Mat1f nearness_;
  std::vector<int> triangle_at_;
};

}  // namespace tangible
