#pragma once

#include "objects/object_model.hpp"

namespace tangible {

/// Builds a toy from solids, in centimetres.
class Toy {
 public:
  using Colour = std::array<float, 3>;

  explicit Toy(const char* label = "") { object_.label = label; }

  Toy& block(const Vector3& middle, const Vector3& sides, Colour colour,
             const Vector3& top_scale = Vector3::Ones()) {
    std::array<std::vector<Vector3>, 2> ends;
    for (const auto& [x, y] : {std::pair(-1.0F, -1.0F), {1, -1}, {1, 1}, {-1, 1}}) {
      ends[0].emplace_back(middle + Vector3(x, y, -1).cwiseProduct(sides) / 2);
      ends[1].emplace_back(middle +
                           Vector3(x, y, 1).cwiseProduct(sides).cwiseProduct(top_scale) / 2);
    }
    return loft(ends, colour);
  }

  Toy& rod(const Vector3& from, const Vector3& to, float from_radius, float to_radius,
           Colour colour) {
    constexpr int sides = 20;
    const Vector3 axis = (to - from).normalized();
    std::array<std::vector<Vector3>, 2> ends;
    for (int side = 0; side < sides; ++side) {
      const Vector3 outwards =
          rotation_by(axis * (360 * degree * side / sides)) * axis.unitOrthogonal();
      ends[0].emplace_back(from + outwards * from_radius);
      ends[1].emplace_back(to + outwards * to_radius);
    }
    return loft(ends, colour);
  }

  KnownObject finish() {
    object_.shape = Shape::of(object_.mesh);
    return std::move(object_);
  }

 private:
  /// Joins two polygons with as many corners, and closes both.
  Toy& loft(const std::array<std::vector<Vector3>, 2>& ends, Colour colour) {
    Mesh& mesh = object_.mesh;
    const auto low = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(ends[0].size());
    const std::uint32_t high = low + count;
    for (const auto& end : ends) {
      for (const Vector3& point : end)
        mesh.vertices.push_back({{point.x() / 100, point.y() / 100, point.z() / 100}, colour, {}});
    }
    for (std::uint32_t side = 0; side < count; ++side) {
      const std::uint32_t next = (side + 1) % count;
      mesh.triangles.insert(mesh.triangles.end(), {{low + side, low + next, high + next},
                                                   {low + side, high + next, high + side}});
      if (side > 0 && next > 0)
        mesh.triangles.insert(mesh.triangles.end(),
                              {{low, low + next, low + side}, {high, high + side, high + next}});
    }
    return *this;
  }

  KnownObject object_;
};

}  // namespace tangible
