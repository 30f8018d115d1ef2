#include "objects/pose/table_plane.hpp"

#include <Eigen/Cholesky>
#include <set>
#include <utility>

namespace tangible {
namespace {

constexpr std::size_t max_placements = 48;
constexpr float max_tilt = 7 * degree;
/// Depth is what one camera measures worst, so these are shares of the object's distance.
constexpr float max_lift = 0.025F;
constexpr float height_deviation = 0.004F;
constexpr float tilt_deviation = 1.0F * degree;
constexpr float upright_bonus = 2 * degree;
constexpr float earlier_bonus = 3 * degree;
constexpr float like_upright = 10 * degree;
constexpr float same_place = 0.03F;

}  // namespace

TablePlane plane_under(const KnownObject& object, const Pose& mesh_to_camera,
                       const Shape::Rest& rest) {
  const Vector3 normal = mesh_to_camera.linear() * rest.up;
  return {normal, rest.height - normal.dot(mesh_to_camera * object.shape.middle)};
}

std::optional<Contact> contact_near(const TablePlane& table, const KnownObject& object,
                                    const Pose& mesh_to_camera,
                                    const std::optional<Contact>& earlier, float leniency) {
  const Vector3 seen_up = mesh_to_camera.linear().transpose() * table.normal;
  const Vector3 middle = mesh_to_camera * object.shape.middle;
  std::optional<Contact> best;
  float best_tilt = INFINITY;
  std::optional<Vector3> upright;
  for (Shape::Rest rest : object.shape.rests) {
    float bonus = rest.up == object.shape.rests[0].up ? leniency * upright_bonus : 0;
    if (const auto round = object.round_axis()) {  // it lies the same way however it has rolled
      const Vector3& axis = *round;
      const float along = rest.up.dot(axis);
      rest.up = (axis * along + (seen_up - axis * seen_up.dot(axis)).stableNormalized() *
                                    std::sqrt(std::max(0.0F, 1 - along * along)))
                    .normalized();
    }
    // One camera cannot tell ways this alike apart, and a scan's own up is the better bet.
    if (upright && angle_between(*upright, rest.up) < like_upright) continue;
    if (!upright) upright = rest.up;
    if (earlier && earlier->rest.height == rest.height) bonus += earlier_bonus;
    const float tilt = angle_between(rest.up, seen_up);
    if (tilt > leniency * max_tilt || tilt - bonus >= best_tilt ||
        std::abs(table.height_of(middle) - rest.height) > leniency * max_lift * middle.norm())
      continue;
    best_tilt = tilt - bonus;
    best = {table, rest};
  }
  return best;
}

void TableLearner::add(const KnownObject& object, const Pose& mesh_to_camera) {
  std::erase_if(placements_, [&](const Placement& earlier) {
    return earlier.object == &object &&
           (earlier.mesh_to_camera * object.shape.middle - mesh_to_camera * object.shape.middle)
                   .norm() < same_place;
  });
  placements_.push_back({&object, mesh_to_camera});
  if (placements_.size() > max_placements) placements_.pop_front();
  stale_ = true;
}

bool TableLearner::update() {
  if (!std::exchange(stale_, false)) return false;
  std::optional<TablePlane> best = plane_;
  int most = best ? std::max(agreeing_with(*best), 1) : 1;
  if (2 * most <= std::ssize(placements_)) {
    for (const auto& [object, pose] : placements_) {
      for (const Shape::Rest& rest : object->shape.rests) {
        const TablePlane plane = plane_under(*object, pose, rest);
        const int agreeing = plane.camera_height > 0 ? agreeing_with(plane) : 0;
        if (agreeing > most) std::tie(most, best) = std::tuple(agreeing, plane);
      }
    }
  }
  if (!best) return false;
  TablePlane plane = refined(*best);
  std::set<const KnownObject*> object_kinds;
  for (const auto& [object, pose] : placements_) {
    if (contact_near(plane, *object, pose)) object_kinds.insert(object);
  }
  plane.object_kinds = static_cast<int>(object_kinds.size());
  const bool changed = !plane_ || plane.object_kinds != plane_->object_kinds ||
                       angle_between(plane.normal, plane_->normal) > 0.1F * degree ||
                       std::abs(plane.camera_height - plane_->camera_height) > 7e-4F;
  if (changed) plane_ = plane;
  return changed;
}

int TableLearner::agreeing_with(const TablePlane& plane) const {
  return static_cast<int>(std::ranges::count_if(placements_, [&](const Placement& each) {
    return contact_near(plane, *each.object, each.mesh_to_camera).has_value();
  }));
}

TablePlane TableLearner::refined(TablePlane plane) const {
  for (int round = 0; round < 6; ++round) {
    // The unknowns are the normal's two tilts and the camera's height.
    const std::array<Vector3, 2> level{plane.normal.unitOrthogonal(),
                                       plane.normal.cross(plane.normal.unitOrthogonal())};
    Matrix3 curvature = Matrix3::Identity();
    Vector3 gradient = Vector3::Zero();
    const auto add = [&](const Vector3& slope, float error, float deviation) {
      const float weight = 1 / (deviation * deviation + error * error);
      curvature += slope * slope.transpose() * weight;
      gradient += slope * error * weight;
    };
    for (const auto& [object, pose] : placements_) {
      const auto contact = contact_near(plane, *object, pose);
      if (!contact) continue;
      const Vector3 middle = pose * object->shape.middle;
      add({level[0].dot(middle), level[1].dot(middle), 1},
          plane.height_of(middle) - contact->rest.height, height_deviation * middle.norm());
      if (object->round_axis()) continue;
      for (int axis = 0; axis < 2; ++axis)
        add(Vector3::Unit(axis), -level[axis].dot(pose.linear() * contact->rest.up),
            tilt_deviation);
    }
    const Vector3 step = -curvature.llt().solve(gradient);
    plane = {(plane.normal + level[0] * step[0] + level[1] * step[1]).normalized(),
             plane.camera_height + step[2]};
  }
  return plane;
}

}  // namespace tangible
