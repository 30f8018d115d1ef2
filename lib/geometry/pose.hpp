#pragma once

#include <Eigen/Geometry>
#include <numbers>

namespace tangible {

using Vector3 = Eigen::Vector3f;
using Matrix3 = Eigen::Matrix3f;
/// In metres. A camera has x right, y down and z forward.
using Pose = Eigen::Isometry3f;
using Bounds = Eigen::AlignedBox3f;

constexpr float degree = std::numbers::pi_v<float> / 180;

inline Pose pose_of(const Matrix3& rotation, const Vector3& translation) {
  Pose pose = Pose::Identity();
  pose.linear() = rotation;
  pose.translation() = translation;
  return pose;
}

/// The turn about `turn`'s direction by its length.
inline Matrix3 rotation_by(const Vector3& turn) {
  return Eigen::AngleAxisf(turn.norm(), turn.stableNormalized()).toRotationMatrix();
}

inline Vector3 turn_of(const Matrix3& rotation) {
  const Eigen::AngleAxisf turn{Eigen::Quaternionf(rotation)};
  return turn.axis() * turn.angle();
}

inline float angle_between(const Vector3& a, const Vector3& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

/// The smallest turn that takes one direction to another.
inline Matrix3 rotation_between(const Vector3& from, const Vector3& to) {
  const Vector3 normal = from.cross(to);
  return rotation_by((normal.norm() > 1e-9F ? normal.normalized() : from.unitOrthogonal()) *
                     angle_between(from, to));
}

/// The rotation whose first column points along `first`, and whose second is nearest to `second`.
inline Matrix3 rotation_from_columns(const Vector3& first, const Vector3& second) {
  Matrix3 rotation;
  rotation.col(0) = first.norm() > 1e-6F ? first.normalized() : Vector3::UnitX();
  const Vector3 third = rotation.col(0).cross(second);
  rotation.col(2) =
      third.norm() > 1e-6F ? third.normalized() : Vector3(rotation.col(0)).unitOrthogonal();
  rotation.col(1) = rotation.col(2).cross(rotation.col(0));
  return rotation;
}

/// From a camera that has turned to look along `ray`, to the real one. An object looks the same in
/// the turned camera wherever it is in the picture.
inline Matrix3 looking_along(const Vector3& ray) { return rotation_between(Vector3::UnitZ(), ray); }

}  // namespace tangible
