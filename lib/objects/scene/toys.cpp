#include "objects/scene/toys.hpp"

namespace tangible {
namespace {

using Colour = std::array<float, 3>;

constexpr Colour red{200, 45, 40};
constexpr Colour cream{235, 225, 195};
constexpr Colour blue{40, 90, 190};
constexpr Colour yellow{240, 195, 40};
constexpr Colour green{45, 150, 80};
constexpr Colour black{35, 35, 40};

/// Builds a toy from solids, in centimetres.
class Toy {
 public:
  explicit Toy(const char* label) { object_.label = label; }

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

}  // namespace

std::vector<KnownObject> make_toys() {
  Toy house("house");
  house.block({0, 0, 2.25F}, {9, 6, 4.5F}, cream)
      .block({0, 0, 6}, {10, 7, 3}, red, {0.8F, 0.05F, 1});
  house.block({2.6F, 1.5F, 7.2F}, {1.6F, 1.6F, 3}, black)
      .block({-2, -4.3F, 1.5F}, {3, 2.6F, 3}, blue)
      .block({-2, 1.9F, 6.2F}, {2, 2, 1.4F}, cream);

  Toy truck("truck");
  truck.block({-1.7F, 0, 3.4F}, {7.6F, 4.6F, 4}, blue)
      .block({4, 0, 3}, {3.4F, 4.4F, 3.2F}, yellow, {0.7F, 1, 1});
  truck.block({-1.7F, 0, 5.45F}, {5.5F, 1.4F, 0.1F}, cream)
      .block({4, 0, 4.7F}, {1, 2.4F, 0.3F}, red);
  for (const float x : {-3.6F, 3.6F}) truck.rod({x, -3, 1.3F}, {x, 3, 1.3F}, 1.3F, 1.3F, black);

  Toy tower("tower");
  tower.block({0, 0, 1}, {8.5F, 7, 2}, green).rod({-1.3F, 0, 2}, {-1.3F, 0, 7}, 2.3F, 2.1F, cream);
  tower.rod({-1.3F, 0, 7}, {-1.3F, 0, 9.5F}, 2.7F, 0.1F, blue)
      .block({2.8F, 1.8F, 3}, {2.2F, 2.6F, 2}, yellow);

  Toy pencil("pencil");
  pencil.rod({-8, 0, 0}, {-6, 0, 0}, 1, 1, red)
      .rod({-6, 0, 0}, {-5, 0, 0}, 1, 1, black)
      .rod({-5, 0, 0}, {5, 0, 0}, 1, 1, yellow);
  pencil.rod({5, 0, 0}, {6.8F, 0, 0}, 1, 0.45F, cream)
      .rod({6.8F, 0, 0}, {8, 0, 0}, 0.45F, 0.05F, black);

  std::vector toys{house.finish(), truck.finish(), tower.finish(), pencil.finish()};
  toys.back().symmetry_axis = Vector3::UnitX();
  toys.back().pointer = {{0.08F, 0, 0}, Vector3::UnitX()};
  return toys;
}

}  // namespace tangible
