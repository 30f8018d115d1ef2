#pragma once

#include "objects/synth/appearance.hpp"
#include "objects/synth/props.hpp"

namespace tangible {

/// A made-up object: the mesh that a user would enrol, and the real thing that differs from it.
class Subject {
 public:
  static constexpr float radius = 0.06F;

  struct Photo {
    cv::Mat3b rgb;
    bool grey;
    cv::Mat1b hidden;  ///< how much of each pixel other things cover
  };

  /// The props must outlive this.
  Subject(const Props& props, Random& random);

  /// Gives the real thing other flaws and another light. That costs far less than a new subject.
  void vary(Random& random);
  /// Swaps the real thing for one that has its form or its colours, or for none.
  void replace(Random& random);

  void draw(const MeshView& view, MeshImage& image, Random& random) const;
  /// `span` is the root of its area in the view.
  [[nodiscard]] Photo photograph(const MeshView& view, float span, Random& random) const;

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const Mesh& real() const { return real_; }
  [[nodiscard]] bool is_coloured() const { return coloured_; }

 private:
  const Props* props_;
  Random form_;
  Random look_;
  Mesh mesh_;
  Mesh real_;
  Appearance appearance_;
  bool coloured_ = true;
};

}  // namespace tangible
