#include "objects/pose/describe.hpp"

namespace tangible {
namespace {

std::optional<float> hit_distance(const PlacedObject& target, const Vector3& tip,
                                  const Vector3& direction, float reach) {
  const Shape& shape = target.object->shape;
  const Pose camera_to_mesh = target.mesh_to_camera.inverse();
  const Vector3 origin = camera_to_mesh * tip;
  const Vector3 heading = camera_to_mesh.linear() * direction;
  const float along = heading.dot(shape.middle - origin);
  const float inside =
      shape.radius * shape.radius - (origin + heading * along - shape.middle).squaredNorm();
  if (inside <= 0 || along + shape.radius < 0 || along - shape.radius > reach) return std::nullopt;
  if (target.object->has_mesh()) return target.object->mesh.hit_distance(origin, heading);
  return std::max(0.0F, along - std::sqrt(inside));
}

Bounds extent_of(const KnownObject& object) {
  const Vector3 corner = Vector3::Constant(radius_of(object) * std::sqrt(0.5F));
  return object.has_mesh() ? object.shape.bounds : Bounds(-corner, corner);
}

}  // namespace

float radius_of(const KnownObject& object) {
  return object.has_size() ? object.shape.radius : 0.05F;
}

Box outline_box(const KnownObject& object, const Pose& mesh_to_camera, const Camera& camera) {
  if (!object.has_mesh()) {
    const Vector3 middle = mesh_to_camera * object.shape.middle;
    return square_around(camera.project(middle),
                         2 * radius_of(object) * camera.pixels_per_metre(middle));
  }
  std::vector<Point> points(object.shape.extremes.size());
  std::ranges::transform(object.shape.extremes, points.begin(), [&](const Vector3& point) {
    return camera.project(mesh_to_camera * point);
  });
  return bounding_box(points);
}

Objects describe_objects(std::span<const PlacedObject> placed, const Camera& camera,
                         cv::Size analysis, double pointer_reach) {
  const Rescale to_analysis(camera.size, analysis);
  Objects objects{{}, {}, camera};
  for (const PlacedObject& each : placed) {
    const KnownObject& object = *each.object;
    const Pose& pose = each.mesh_to_camera;
    const auto shown = [&](const Vector3& offset) {
      return to_analysis(
          camera.project(pose * Vector3(object.shape.middle + offset * 0.8F * radius_of(object))));
    };
    objects.list.push_back({each.id,
                            object.label,
                            to_analysis(outline_box(object, pose, camera)) & bounds_of(analysis),
                            each.score,
                            each.moving,
                            pose,
                            object.has_size(),
                            {shown(Vector3::Zero()), shown(Vector3::UnitX()),
                             shown(Vector3::UnitY()), shown(Vector3::UnitZ())},
                            extent_of(object),
                            {},
                            object.number,
                            object.mesh.is_y_up});
    if (!object.pointer) continue;

    const Vector3 tip = pose * object.pointer->tip;
    const Vector3 direction = pose.linear() * object.pointer->direction;
    auto nearest = static_cast<float>(pointer_reach);
    const PlacedObject* target = nullptr;
    for (const PlacedObject& other : placed) {
      if (&other == &each) continue;
      if (const auto distance = hit_distance(other, tip, direction, nearest);
          distance && *distance <= nearest) {
        nearest = *distance;
        target = &other;
      }
    }
    if (target != nullptr) objects.pointing.push_back({each.id, target->id});
    // A ray that comes at the camera has no picture beyond it.
    if (direction.z() < 0) nearest = std::min(nearest, 0.8F * tip.z() / -direction.z());
    objects.list.back().ray = {to_analysis(camera.project(tip)),
                               to_analysis(camera.project(tip + direction * nearest))};
  }
  return objects;
}

}  // namespace tangible
