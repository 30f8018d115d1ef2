#pragma once

#include "geometry/mesh.hpp"

namespace tangible::test {

/// How a scan differs from the truth. The underside is left out: what faces down more than
/// sideways, or lies within a millimetre of the table.
struct SurfaceError {
  float scan_to_truth;  ///< the mean distance in metres
  float truth_to_scan;
  Vector3 size;  ///< the error of each side of the box, as a share of the true one
};

/// Both meshes are in the true one's frame, with z up.
SurfaceError compare_surfaces(const Mesh& scan, const Mesh& truth);

}  // namespace tangible::test
