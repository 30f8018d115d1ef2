#pragma once

#include <optional>
#include <span>

#include "geometry/camera.hpp"
#include "objects/pose/table_plane.hpp"

namespace tangible {

/// A small move of an object: a turn about its middle, and a shift. Both are in the camera's frame.
using Twist = Eigen::Matrix<float, 6, 1>;
/// The inverse of a Twist's covariance.
using Information = Eigen::Matrix<float, 6, 6>;

inline Twist twist_of(const Vector3& turn, const Vector3& shift) {
  return {turn.x(), turn.y(), turn.z(), shift.x(), shift.y(), shift.z()};
}

Pose moved_by(const Twist& twist, const Pose& mesh_to_camera, const Vector3& middle);
Twist twist_between(const Pose& from, const Pose& to, const Vector3& middle);

/// Where a point of a mesh is seen.
struct Correspondence {
  Vector3 point;
  Point pixel;
  Eigen::Matrix2f
      whitening;  ///< from pixels to standard deviations; an edge has only the first row
  float weight;
};

/// What is believed of a pose.
struct PoseEstimate {
  /// With these standard deviations: in radians, and in metres across and along the line of sight.
  static PoseEstimate around(const Pose& pose, const Vector3& middle, float turn, float across,
                             float along);

  Pose pose;
  Information information;
};

/// Fits a pose to correspondences, of which some may be wrong.
class PoseSolver {
 public:
  /// All must outlive this.
  PoseSolver(std::span<const Correspondence> matches, const Camera& camera, const Vector3& middle)
      : matches_(matches), camera_(&camera), middle_(middle) {}

  /// The prior decides what the matches leave open.
  [[nodiscard]] PoseEstimate solve(const Pose& start, const PoseEstimate& prior,
                                   const std::optional<Contact>& contact = {}) const;

  /// Minus the log of the matches' likelihood, but for a constant.
  [[nodiscard]] float cost(const Pose& pose) const;

 private:
  [[nodiscard]] Eigen::Vector2f residual(const Correspondence& match,
                                         const Vector3& in_camera) const {
    const Point error = camera_->project(in_camera) - match.pixel;
    return match.whitening * Eigen::Vector2f(error.x, error.y);
  }

  std::span<const Correspondence> matches_;
  const Camera* camera_;
  Vector3 middle_;
};

}  // namespace tangible
