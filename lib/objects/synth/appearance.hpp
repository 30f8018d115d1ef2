#pragma once

#include <span>

#include "core/random.hpp"
#include "objects/view/mesh_image.hpp"

namespace tangible {

/// Fine relief and stains that a surface has and its mesh has not, or the other way round.
class Finish {
 public:
  Finish(std::span<const cv::Mat3b> photos, Random& random);

  /// Rounds the facets off, and adds the relief to the normals and the stains to the colours.
  void apply(SurfaceMap& surface) const;

 private:
  cv::Mat3f grain_;  ///< how much darker, and two slopes
  Eigen::Matrix<float, 2, 3> mesh_to_grain_;
  float rounding_;  ///< over the root of the area
};

/// How a real object's surface differs from its mesh's, and the light that it is in.
struct Appearance {
  static Appearance random(std::span<const cv::Mat3b> photos, Random& random);
  /// As that, for an object whose mesh has exactly its colours.
  static Appearance random_light(std::span<const cv::Mat3b> photos, Random& random);

  /// Replaces the surface's own colours with those that a camera sees.
  void shade(SurfaceMap& surface) const;
  /// The shaded surface as premultiplied RGBA, `oversampling` times smaller.
  static cv::Mat4b cut_out(const SurfaceMap& surface, int oversampling);
  /// Lays a cut-out and its shadow on a picture of its size. `span` is the object's, in pixels.
  void lay(const cv::Mat4b& cutout, float span, cv::Mat3b& picture) const;

  Finish finish;
  cv::Matx33f recolour = cv::Matx33f::eye();
  cv::Vec3f haze{};
  std::array<Vector3, 2> lamps{};  ///< towards each, as long as it is strong
  cv::Vec3f second_lamp_colour{};
  cv::Mat3f room_light{};  ///< that falls on a surface, by its normal's x and y
  cv::Mat3f room_image{};  ///< that the surface mirrors, by the same
  float gloss = 0;
  float shininess = 1;
  float hollow_darkness = 0;
  float shadow_darkness = 0;
  float shadow_length = 0;
  float shadow_softness = 0;
};

}  // namespace tangible
