#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "geometry/pose.hpp"

namespace tangible {

/// The six along the axes, and then `count` that are spread evenly.
std::vector<Vector3> spread_directions(int count);

/// Triangles in metres, with their colours.
struct Mesh {
  struct Vertex {
    [[nodiscard]] Vector3 position() const { return Vector3(place.data()); }

    std::array<float, 3> place;
    std::array<float, 3> colour;  ///< RGB in 0..255, where there is no texture
    std::array<float, 2> uv;      ///< from the texture's top left
    int texture = -1;
  };
  using Triangle = std::array<std::uint32_t, 3>;

  [[nodiscard]] std::array<Vector3, 3> corners(const Triangle& triangle) const {
    return {vertices[triangle[0]].position(), vertices[triangle[1]].position(),
            vertices[triangle[2]].position()};
  }
  /// Not so for one plain grey, which is what a file with no colours gets.
  [[nodiscard]] bool has_colours() const;
  [[nodiscard]] Bounds bounds() const;
  /// About the middle of the bounds.
  [[nodiscard]] float radius() const;
  void move(const Eigen::Affine3f& transform);
  /// How far along a ray of length 1 it first meets the surface.
  [[nodiscard]] std::optional<float> hit_distance(const Vector3& origin,
                                                  const Vector3& direction) const;

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<cv::Mat3b> textures;  ///< RGB
  bool is_y_up = false;             ///< as its format says; otherwise it is guessed, and mostly Z
};

/// What follows from a mesh's geometry.
struct Shape {
  /// A way of lying on a table.
  struct Rest {
    Vector3 up;
    float height;  ///< of `middle` above the table
  };

  static Shape of(const Mesh& mesh);
  [[nodiscard]] float height_along(const Vector3& up) const;

  Bounds bounds;
  Vector3 middle = Vector3::Zero();  ///< of the bounds
  float radius = 0;                  ///< about `middle`
  float breadth = 0;                 ///< the square root of its mean projected area
  float winding = 0;  ///< 1 or -1 for a closed surface whose triangles all face out or in, else 0
  std::vector<Vector3> extremes;  ///< vertices that span nearly the convex hull
  std::vector<Rest> rests;        ///< upright first, then the stable ones
  float y_up_chance = 0;  ///< that the mesh stands as many tools save it, with Y up and not Z
};

}  // namespace tangible
