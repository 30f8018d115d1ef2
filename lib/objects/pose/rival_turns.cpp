#include "objects/pose/rival_turns.hpp"

namespace tangible {
namespace {

constexpr float eighth = 45 * degree;

bool is_roundish(const Shape& shape, int axis) {
  constexpr float most_elongation = 1.5F;
  std::array<float, 4> widths{};
  for (int step = 0; step < 4; ++step) {
    const Vector3 across =
        rotation_by(Vector3::Unit(axis) * (step * eighth)) * Vector3::Unit((axis + 1) % 3);
    widths[step] = shape.height_along(across) + shape.height_along(-across);
  }
  return std::ranges::max(widths) < most_elongation * std::ranges::min(widths);
}

void add_turn(const KnownObject& object, int axis, int eighths, std::vector<Pose>& turns) {
  const Matrix3 rotation = rotation_by(Vector3::Unit(axis) * (eighths * eighth));
  const auto is_like = [&](const Pose& other) {
    return object.angle_apart(rotation, other.linear()) < eighth / 2;
  };
  if (!is_like(Pose::Identity()) && std::ranges::none_of(turns, is_like))
    turns.push_back(pose_of(rotation, object.shape.middle - rotation * object.shape.middle));
}

}  // namespace

std::vector<Pose> half_turns_of(const KnownObject& object) {
  std::vector<Pose> turns;
  for (int axis = 0; axis < 3; ++axis) add_turn(object, axis, 4, turns);
  return turns;
}

std::vector<Pose> part_turns_of(const KnownObject& object) {
  std::vector<Pose> turns;
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_roundish(object.shape, axis)) continue;
    for (const int eighths : {1, 2, 3, 5, 6, 7}) add_turn(object, axis, eighths, turns);
  }
  return turns;
}

bool is_turn_of(const ScoredPose& a, const ScoredPose& b) {
  return a.object == b.object && a.object->angle_apart(a.fit.estimate.pose.linear(),
                                                       b.fit.estimate.pose.linear()) > eighth / 2;
}

float lead_between_turns(const ScoredPose& a, const ScoredPose& b) {
  if (!std::isfinite(a.log_odds)) return -INFINITY;
  // By logistic regression on generated pictures, between true poses and turns that passed too.
  constexpr float edge_weight = 17;
  constexpr float match_weight = 0.55F;
  constexpr float seen_weight = 1;
  const auto score_of = [](const ScoredPose& pose) {
    return edge_weight * pose.fit.edge_quality +
           match_weight * pose.evidence.features[Evidence::search_match] +
           seen_weight * pose.fit.least_seen;
  };
  return score_of(a) - score_of(b);
}

}  // namespace tangible
