#pragma once

#include <span>
#include <vector>

#include "geometry/camera.hpp"
#include "objects/object_model.hpp"
#include "objects/objects.hpp"

namespace tangible {

struct PlacedObject {
  const KnownObject* object;
  Pose mesh_to_camera;
  int id = 0;
  float score = 1;
  bool moving = false;
};

constexpr double usual_pointer_reach = 0.4;

/// The radius that stands in for an object's own when that is unknown.
float radius_of(const KnownObject& object);

/// In the camera's pixels, and not cut to the picture.
Box outline_box(const KnownObject& object, const Pose& mesh_to_camera, const Camera& camera);

/// The result for users, in analysis coordinates. A pointer points at the nearest object that the
/// ray from its tip hits within `pointer_reach` metres.
Objects describe_objects(std::span<const PlacedObject> placed, const Camera& camera,
                         cv::Size analysis, double pointer_reach);

}  // namespace tangible
