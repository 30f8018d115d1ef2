#pragma once

#include <deque>
#include <optional>

#include "objects/object_model.hpp"

namespace tangible {

/// In the camera's frame.
struct TablePlane {
  [[nodiscard]] float height_of(const Vector3& point) const {
    return normal.dot(point) + camera_height;
  }

  Vector3 normal;  ///< upwards
  float camera_height;
  int object_kinds = 0;  ///< the kinds of object that were seen to lie on it
};

/// An object lying on the table in one of its ways.
struct Contact {
  TablePlane table;
  Shape::Rest rest;
};

/// The one that the object would lie on in that way.
TablePlane plane_under(const KnownObject& object, const Pose& mesh_to_camera,
                       const Shape::Rest& rest);

/// The way of lying that is nearest to the pose, if the pose is near enough to the table for any.
/// `earlier` is the way that the object lay until now, which it keeps unless another is much
/// nearer.
std::optional<Contact> contact_near(const TablePlane& table, const KnownObject& object,
                                    const Pose& mesh_to_camera,
                                    const std::optional<Contact>& earlier = {}, float leniency = 1);

/// Learns the plane that most of the resting objects agree on.
class TableLearner {
 public:
  /// The object must outlive this.
  void add(const KnownObject& object, const Pose& mesh_to_camera);
  /// Fits the plane to what was added. Returns whether it has changed.
  bool update();

  /// None until two placements at different places agree.
  [[nodiscard]] const std::optional<TablePlane>& plane() const { return plane_; }

 private:
  struct Placement {
    const KnownObject* object;
    Pose mesh_to_camera;
  };

  [[nodiscard]] int agreeing_with(const TablePlane& plane) const;
  [[nodiscard]] TablePlane refined(TablePlane plane) const;

  std::deque<Placement> placements_;
  std::optional<TablePlane> plane_;
  bool stale_ = false;
};

}  // namespace tangible
