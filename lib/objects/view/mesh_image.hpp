#pragma once

#include <vector>

#include "geometry/rasteriser.hpp"

namespace tangible {

/// What a view shows of a mesh at each pixel. Colours and normals hold only where it is covered.
class SurfaceMap {
 public:
  void draw(const Mesh& mesh, const MeshView& mesh_view);

  MeshView view{};
  cv::Mat1f nearness;  ///< one over the depth, or 0 where there is nothing
  cv::Mat3f colours;
  cv::Mat3f normals;

 private:
  Rasteriser rasteriser_;
  std::vector<cv::Vec3f> store_;
};

/// A mesh as the networks are shown it.
struct MeshImage {
  /// Each is weighted by the share of the pixel that the mesh covers.
  enum Channel { red, green, blue, has_colour, normal_x, normal_y, depth, cover, channel_count };
  /// The networks answer once for each cell. Cell (0, 0) is centred on pixel (0, 0).
  static constexpr int cell_side = 8;
  static constexpr int oversampling = 2;

  struct Cell {
    cv::Point index;
    Vector3 point;  ///< the mean of the surface that it shows, in the mesh's frame
    float cover;
  };

  /// Images look the same if no more than this is unlike.
  static constexpr float unlike_share = 0.03F;

  /// As MeshView's, with a cell centred on each corner.
  static MeshView framing(const Shape& shape, const Pose& mesh_to_camera, float pixels_per_metre,
                          int border);

  /// `surface` is scratch space.
  void draw(const Mesh& mesh, const MeshView& mesh_view, bool coloured, SurfaceMap& surface) {
    surface.draw(mesh, mesh_view.finer(oversampling));
    reduce(surface, coloured);
  }
  /// `surface` is drawn `oversampling` times finer. Without `coloured`, its colours are withheld.
  void reduce(const SurfaceMap& surface, bool coloured);
  /// The share of the area that differs plainly from another image's of the same size.
  [[nodiscard]] float share_unlike(const MeshImage& other) const;

  MeshView view{};
  std::vector<std::uint8_t> pixels;  ///< by row, column and channel
  std::vector<Cell> cells;           ///< those that the mesh touches
  float area = 0;                    ///< in pixels
};

/// The square root of the area that a mesh shows in a pose, in metres. For a thin one it is more,
/// so that its length is never many times this.
float visible_breadth(const Mesh& mesh, const Shape& shape, const Pose& mesh_to_camera,
                      Rasteriser& rasteriser);
inline float least_breadth(const Shape& shape) { return 0.64F * shape.radius; }

}  // namespace tangible
