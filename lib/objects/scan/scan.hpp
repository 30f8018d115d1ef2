#pragma once

#include <string>

#include "core/progress.hpp"
#include "objects/object_model.hpp"
#include "objects/scan/portrait.hpp"

namespace tangible {

struct Scan {
  /// Its origin is the middle of its box, z is up, and x runs along it to the sheet's right.
  Mesh mesh;
  Pose mesh_to_table;
  std::vector<std::string> unseen_sides;  ///< as the sheet's reader would call them
  std::vector<std::string> advice;
  std::vector<Portrait> portraits;
};

/// Builds the object that stands on the sheet. With no camera, it calibrates one from the views.
/// Throws FootageError if they show no object, or too few of its sides.
Scan scan_object(std::vector<SheetView> views, std::optional<Camera> camera,
                 const Progress& progress);

/// The object's own principal axis near `rough`, or `rough` if its shape singles out none.
Vector3 principal_axis(const Mesh& mesh, const Vector3& rough);
/// A pointer whose tip is the mesh's end in that direction.
KnownObject::Pointer pointer_along(const Mesh& mesh, const Vector3& direction);

}  // namespace tangible
