#pragma once

#include "chain/parameters.hpp"
#include "core/results.hpp"
#include "objects/augment/virtual_meshes.hpp"
#include "overlay/canvas.hpp"

namespace tangible {

/// Draws whichever results of the object tracker a frame has, and the meshes that objects wear.
class ObjectPainter {
 public:
  void declare(Parameters& parameters);
  void paint(const Results& results, Layers layers, Canvas& canvas);

 private:
  void rebind();
  void paint_objects(const Objects& objects, Canvas& canvas);

  std::string meshes_;
  bool fit_ = true;
  std::optional<std::string> tried_;  ///< the value of `meshes_` that was last acted on
  std::string fault_;                 ///< why that value could not be bound
  Bindings bindings_;
  VirtualMeshes virtual_meshes_;
};

}  // namespace tangible
