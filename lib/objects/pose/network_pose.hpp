#pragma once

#include "geometry/camera.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// The pose by the network's own estimators of translation and rotation.
Pose network_pose(const Recognition& recognition, const KnownObject& object, const Camera& camera);

}  // namespace tangible
