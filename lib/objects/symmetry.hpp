#pragma once

#include <optional>
#include <vector>

#include "geometry/mesh.hpp"

namespace tangible {

/// The turns that leave an object looking the same, in its mesh's frame.
struct Symmetry {
  static constexpr std::size_t most_turns = 60;

  /// Compares the mesh with itself from several sides.
  static Symmetry of(const Mesh& mesh, const Shape& shape);

  /// Of the poses that look like `pose`, the one whose rotation is nearest to `wanted`.
  [[nodiscard]] Pose nearest_equal(const Pose& pose, const Matrix3& wanted) const;
  /// The angle between two rotations, of which equal looks count for nothing.
  [[nodiscard]] float angle_apart(const Matrix3& a, const Matrix3& b) const;
  /// The same for two directions to look from.
  [[nodiscard]] float angle_between_views(const Vector3& a, const Vector3& b) const;

  Vector3 centre = Vector3::Zero();  ///< on every axis
  std::optional<Vector3> axis;       ///< about which any turn looks the same
  std::vector<Matrix3> turns{Matrix3::Identity()};
};

}  // namespace tangible
