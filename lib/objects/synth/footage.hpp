#pragma once

#include "geometry/camera.hpp"
#include "objects/object_model.hpp"
#include "objects/synth/appearance.hpp"
#include "objects/synth/camera_flaws.hpp"
#include "objects/synth/props.hpp"

namespace tangible {

/// A film of things that differ from their meshes, tumbling before a photo among other things,
/// through a flawed camera.
class Footage {
 public:
  struct Options {
    cv::Size size{640, 480};
    float least_span = 0.06F;  ///< the root of an object's area, over the picture's height
    float greatest_span = 0.45F;
    int clutter = 8;            ///< other things, behind the objects
    float cover_chance = 0.5F;  ///< that a thing or a hand passes before an object
  };
  struct Truth {
    Pose mesh_to_camera;
    float visible;
  };
  struct Shot {
    cv::Mat3b rgb;
    std::vector<Truth> truths;  ///< of the objects, in their order
  };

  /// The props must outlive this.
  Footage(const Props& props, std::span<const KnownObject> objects, const Options& options,
          Random random);

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Shot render(double time) const;

 private:
  struct Actor {
    [[nodiscard]] Pose pose_at(float time) const;

    Mesh real;
    Shape shape;
    Appearance appearance;
    Matrix3 rotation;
    Vector3 home{};
    std::array<Vector3, 2> turns{};  ///< the amplitudes of two waves
    std::array<Vector3, 2> shifts{};
    std::array<float, 2> rates{};
    float span = 0;
    std::optional<Random> cover{};
  };

  void add_actor(const KnownObject& object, const Options& options, Random& random);
  /// Returns the share of each pixel that it covers.
  cv::Mat1b draw(const Actor& actor, float time, cv::Mat3b& picture) const;

  const Props* props_;
  Camera camera_;
  CameraFlaws flaws_;
  cv::Mat3b backdrop_;
  std::vector<Actor> actors_;
  int seed_;
};

}  // namespace tangible
