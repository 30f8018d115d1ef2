#pragma once

#include <vector>

#include "geometry/camera.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// The pose by the network's own estimators of translation and rotation.
Pose network_pose(const Sighting& sighting, const KnownObject& object, const Camera& camera);

/// Starts for refinement: the network's likely rotations, with the mesh moved to fill its box.
std::vector<Pose> rough_poses(const Sighting& sighting, const KnownObject& object,
                              const Camera& camera);

}  // namespace tangible
