#pragma once

#include <vector>

#include "geometry/camera.hpp"
#include "geometry/rasteriser.hpp"
#include "objects/object_model.hpp"

namespace tangible {

/// Where the camera is in a mesh's frame, from its middle.
inline Vector3 viewpoint_of(const Pose& mesh_to_camera, const Vector3& middle) {
  return mesh_to_camera.inverse().translation() - middle;
}

/// What an object shows from about one direction: points on its outline and on the edges of its
/// pattern, and some of its surface. Positions are in the mesh's frame.
struct EdgeModel {
  /// The colours are taken this many steps to either side of an edge.
  static constexpr int side_steps = 2;

  struct Edge {
    Vector3 point;
    Vector3 along;
    cv::Vec3f inner;
    cv::Vec3f outer;  ///< unknown on an outline
    bool is_outline;
  };
  struct Spot {
    Vector3 point;
    cv::Vec3f colour;
  };

  /// Whether it still holds for the object in this pose.
  [[nodiscard]] bool suits(const Shape& shape, const Pose& mesh_to_camera) const;

  std::vector<Edge> edges;
  std::vector<Spot> spots;
  float step = 1;                       ///< the frame's pixels in one of the rendering's
  Vector3 viewpoint = Vector3::Zero();  ///< from the object's middle
};

class EdgeExtractor {
 public:
  void extract(const KnownObject& object, const Pose& mesh_to_camera, const Camera& camera,
               bool grey, EdgeModel& model);

 private:
  void find_outline(EdgeModel& model) const;
  void find_pattern(EdgeModel& model) const;
  [[nodiscard]] EdgeModel::Edge edge_at(cv::Point pixel, Point outwards, float offset,
                                        bool is_outline) const;

  Rasteriser rasteriser_;
  MeshView view_{};
  Pose view_to_mesh_;
  std::vector<cv::Vec3f> colour_store_;
  cv::Mat3f colours_;
  std::vector<cv::Point> covered_;
};

}  // namespace tangible
