#include "objects/pose/network_pose.hpp"

#include "objects/pose/describe.hpp"

namespace tangible {

Pose network_pose(const Sighting& sighting, const KnownObject& object, const Camera& camera) {
  const Vector3 ray = camera.ray_through(sighting.middle);
  const float radius = object.has_size() ? sighting.radius : longer_side(sighting.box) / 2;
  const Vector3 middle = ray * (radius_of(object) * camera.pixels_per_metre(ray) / radius);
  const Matrix3 rotation = looking_along(ray) * sighting.rotation;
  return pose_of(rotation, middle - rotation * object.shape.middle);
}

}  // namespace tangible
