#pragma once

#include <vector>

#include "image/point_sampler.hpp"
#include "objects/pose/edge_model.hpp"

namespace tangible {

/// Where an edge of the model was found in the frame: on the line through `place` across `normal`.
struct EdgeMatch {
  Vector3 point;
  Point place;
  Point normal;
  float quality;  ///< from 0 to 1
};

struct EdgeMatches {
  std::vector<EdgeMatch> list;  ///< one for each edge that is in the picture
  float step = 1;               ///< the model's
};

/// How the light changes each of an object's colours.
using Tint = cv::Vec3f;

/// Compares an EdgeModel with a frame.
class EdgeSearch {
 public:
  /// Looks for each edge along its normal, up to `reach` steps either way.
  const EdgeMatches& search(const FrameView& frame, const Camera& camera, const EdgeModel& model,
                            const Pose& mesh_to_camera, const Tint& tint, int reach);

  /// The tint that the surface's colours suggest, whatever the mesh's are. `known` if none is in
  /// view.
  Tint tint_of(const FrameView& frame, const Camera& camera, const EdgeModel& model,
               const Pose& mesh_to_camera, const Tint& known);

 private:
  PointSamples samples_;
  Plane<float> lines_;
  EdgeMatches matches_;
};

}  // namespace tangible
