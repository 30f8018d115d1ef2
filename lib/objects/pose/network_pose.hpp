#pragma once

#include "geometry/camera.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// The pose by the network's own estimators of translation and rotation.
Pose network_pose(const Sighting& sighting, const KnownObject& object, const Camera& camera);

}  // namespace tangible
