#pragma once

#include "objects/pose/comparer.hpp"

namespace tangible {

/// How an object really looked in one frame, to be painted on its mesh in later ones.
class Keyframe {
 public:
  /// From the comparer's last comparison, which was with `image`.
  Keyframe(const MeshImage& image, const Comparer& comparer);

  /// Replaces the colours of what the keyframe saw. The rest keep their own, or without `coloured`
  /// get the mean of what it saw.
  void paint(SurfaceMap& surface, bool coloured) const;
  [[nodiscard]] const Pose& mesh_to_view() const { return view_.mesh_to_view; }

 private:
  MeshView view_;
  cv::Mat4b colours_;  ///< with 255 last where the object was seen
  cv::Vec3f mean_;
};

}  // namespace tangible
