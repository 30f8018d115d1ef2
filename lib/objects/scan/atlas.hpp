#pragma once

#include "geometry/mesh.hpp"

namespace tangible {

/// The same surface with coordinates in texture 0, which is `side` texels square. Triangles keep
/// their order.
Mesh unwrapped(const Mesh& mesh, int side);

}  // namespace tangible
