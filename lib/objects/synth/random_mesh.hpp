#pragma once

#include <span>

#include "core/random.hpp"
#include "geometry/mesh.hpp"

namespace tangible {

/// A made-up thing about 12 cm across: a box, a vessel, a creature, a tool or a toy. `form` picks
/// its geometry and `look` its colours, so either can be kept while the other changes.
Mesh random_mesh(std::span<const cv::Mat3b> photos, Random form, Random look);

/// Bends and stretches a mesh by about `share` of its radius, as a real object differs from its
/// own.
void deform(Mesh& mesh, float share, Random& random);

}  // namespace tangible
