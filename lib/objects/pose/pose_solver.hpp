#pragma once

#include <optional>

#include "objects/pose/edge_search.hpp"
#include "objects/pose/table_plane.hpp"

namespace tangible {

/// A small move of an object: a turn about its middle, and a shift. Both are in the camera's frame.
using Twist = Eigen::Matrix<float, 6, 1>;

inline Twist twist_of(const Vector3& turn, const Vector3& shift) {
  return {turn.x(), turn.y(), turn.z(), shift.x(), shift.y(), shift.z()};
}

Pose moved_by(const Twist& twist, const Pose& mesh_to_camera, const Vector3& middle);
Twist twist_between(const Pose& from, const Pose& to, const Vector3& middle);

/// Fits a pose to matched edges.
class PoseSolver {
 public:
  /// What is believed before the edges are heard. It decides what they leave open.
  struct Prior {
    Pose pose;
    float turn_deviation;
    float depth_deviation;
  };

  PoseSolver(const EdgeMatches& matches, const Camera& camera, const Shape& shape)
      : matches_(&matches), camera_(&camera), middle_(shape.middle), up_(shape.rests[0].up) {}

  /// Edges further than about `tolerance` steps from the start count less and less.
  [[nodiscard]] Pose solve(Pose start, float tolerance, const Prior& prior,
                           const std::optional<Footing>& footing = {}) const;

  /// The share of the edges in view that were found where the pose puts them. Those that tell
  /// its heading count for more, or a mug would fit with its handle anywhere.
  [[nodiscard]] float support(const Pose& pose) const;
  /// The mean square distance of the matches, in steps, with outliers capped.
  [[nodiscard]] float misfit(const Pose& pose) const;
  /// The root mean square distance between the edges in two poses, in steps.
  [[nodiscard]] float distance(const Pose& a, const Pose& b) const;

 private:
  [[nodiscard]] float residual(const EdgeMatch& match, const Vector3& in_camera) const {
    return match.normal.dot(camera_->project(in_camera) - match.place) / matches_->step;
  }

  const EdgeMatches* matches_;
  const Camera* camera_;
  Vector3 middle_;
  Vector3 up_;
};

}  // namespace tangible
