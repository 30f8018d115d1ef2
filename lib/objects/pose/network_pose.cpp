#include "objects/pose/network_pose.hpp"

#include "objects/pose/describe.hpp"

namespace tangible {

Pose network_pose(const Recognition& recognition, const KnownObject& object, const Camera& camera) {
  const Vector3 ray = camera.ray_through(recognition.middle);
  const float radius = object.has_size() ? recognition.radius : longer_side(recognition.box) / 2;
  const Vector3 middle = ray * (radius_of(object) * camera.pixels_per_metre(ray) / radius);
  const Matrix3 rotation = looking_along(ray) * recognition.rotation;
  return pose_of(rotation, middle - rotation * object.shape.middle);
}

}  // namespace tangible
