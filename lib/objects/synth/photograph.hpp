#pragma once

#include "core/random.hpp"
#include "objects/view/mesh_image.hpp"

namespace tangible {

/// How a real object's surface differs from its mesh's, and the light that it is in.
struct Appearance {
  static Appearance random(Random& random);
  /// As that, for an object whose mesh has exactly its colours.
  static Appearance random_light(Random& random);

  /// Replaces the surface's own colours with those that a camera sees.
  void shade(SurfaceMap& surface) const;
  /// The shaded surface as premultiplied RGBA, `oversampling` times smaller.
  static cv::Mat4b cut_out(const SurfaceMap& surface, int oversampling);
  /// Lays a cut-out and its shadow on a picture of its size. `span` is the object's, in pixels.
  void lay(const cv::Mat4b& cutout, float span, cv::Mat3b& picture) const;

  cv::Matx33f recolour = cv::Matx33f::eye();
  cv::Vec3f haze;
  std::array<Vector3, 2> lamps;  ///< towards each, as long as it is strong
  float ambient = 1;
  float gloss = 0;
  float shininess = 1;
  float hollow_darkness = 0;
  /// Stains and the shadows of other things, as waves over the mesh.
  std::array<Vector3, 3> waves;
  float stain = 0;
  float shadow_darkness = 0;
  float shadow_length = 0;
  float shadow_softness = 0;
};

/// Blurs a picture along a line.
void smear(cv::Mat& picture, Point motion);

/// What a camera and a codec do to a picture.
struct CameraFlaws {
  static CameraFlaws random(Random& random);
  void apply(cv::Mat3b& picture, Random& random) const;

  cv::Vec3f gain{1, 1, 1};
  float gamma = 1;
  float blur = 0;
  float sharpening = 0;
  Point motion;  ///< in pixels, while the shutter is open
  float noise = 0;
  int jpeg_quality = 0;  ///< 0 for none
  bool grey = false;
};

}  // namespace tangible
