#include "objects/pose/network_pose.hpp"

#include "objects/pose/describe.hpp"
#include "objects/pose/pose_solver.hpp"

namespace tangible {
namespace {

constexpr float least_probability = 0.04F;

Pose pose_with(const Matrix3& apparent, const Sighting& sighting, const KnownObject& object,
               const Camera& camera) {
  const Vector3 ray = camera.ray_through(sighting.middle);
  const float radius = object.has_size() ? sighting.radius : longer_side(sighting.box) / 2;
  const Vector3 middle =
      ray / ray.z() * (radius_of(object) * camera.pixels_per_metre(Vector3::UnitZ()) / radius);
  const Matrix3 rotation = looking_along(ray) * apparent;
  return pose_of(rotation, middle - rotation * object.shape.middle);
}

/// The shape of its box tells which way a long object points, better than the network does.
Pose turned_to_fit(const Box& box, const Pose& pose, const KnownObject& object,
                   const Camera& camera) {
  constexpr float network_deviation = 15 * degree;
  constexpr float box_deviation = 3 * degree;
  const auto slant = [](const Box& of) { return std::atan2(of.height, of.width); };
  const Vector3 sight = (pose * object.shape.middle).normalized();
  Pose best = pose;
  float least_cost = INFINITY;
  for (int degrees = -28; degrees <= 28; degrees += 4) {
    const Pose turned =
        moved_by(twist_of(sight * degrees * degree, Vector3::Zero()), pose, object.shape.middle);
    const float cost =
        std::hypot(degrees * degree / network_deviation,
                   (slant(outline_box(object, turned, camera)) - slant(box)) / box_deviation);
    if (cost < least_cost) std::tie(least_cost, best) = std::tuple(cost, turned);
  }
  return best;
}

Pose moved_to_fill(const Box& box, Pose pose, const KnownObject& object, const Camera& camera) {
  const Vector3 middle = pose * object.shape.middle;
  const Box drawn = outline_box(object, pose, camera);
  const float growth = std::sqrt(length(box.size()) / length(drawn.size()));
  const Vector3 ray =
      camera.ray_through(centre(box) + (camera.project(middle) - centre(drawn)) * growth);
  pose.translation() += ray * (middle.norm() / growth) - middle;
  return pose;
}

}  // namespace

Pose network_pose(const Sighting& sighting, const KnownObject& object, const Camera& camera) {
  return pose_with(sighting.guesses[0].rotation, sighting, object, camera);
}

std::vector<Pose> rough_poses(const Sighting& sighting, const KnownObject& object,
                              const Camera& camera) {
  std::vector<Pose> poses;
  for (const Sighting::Guess& guess : sighting.guesses) {
    if (guess.probability < least_probability) continue;
    const Pose pose = pose_with(guess.rotation, sighting, object, camera);
    poses.push_back(moved_to_fill(sighting.box, turned_to_fit(sighting.box, pose, object, camera),
                                  object, camera));
  }
  return poses;
}

}  // namespace tangible
