#pragma once

#include <map>

#include "geometry/rasteriser.hpp"
#include "objects/augment/bindings.hpp"

namespace tangible {

/// Renders the meshes that objects wear. One whose object rests is rendered only once.
class VirtualMeshes {
 public:
  struct Sprite {
    int id = 0;
    cv::Mat4b bgra;  ///< premultiplied
    cv::Point corner;
  };

  /// Furthest first, in a frame of that size. With `fit`, a mesh is scaled to its object's length
  /// and stands on its base; without, it is in the object's frame. Pointers' targets are lit up.
  std::vector<Sprite> render(const Objects& objects, const Bindings& bindings, bool fit,
                             cv::Size frame);

 private:
  /// All that a sprite depends on.
  struct Recipe {
    bool operator==(const Recipe&) const = default;

    std::shared_ptr<const Mesh> mesh;
    Eigen::Matrix4f mesh_to_camera;
    cv::Size frame;
    Point focal;
    bool lit = false;
  };

  Sprite draw(const Recipe& recipe, const Camera& camera);

  std::map<int, std::pair<Recipe, Sprite>> drawn_;
  Rasteriser rasteriser_;
};

}  // namespace tangible
