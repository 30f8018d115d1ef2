#include "objects/augment/buildings.hpp"

#include "objects/scene/toy_builder.hpp"

namespace tangible {
namespace {

constexpr Toy::Colour lawn{110, 165, 95};
constexpr Toy::Colour plaster{240, 232, 215};
constexpr Toy::Colour brick{190, 95, 70};
constexpr Toy::Colour concrete{205, 210, 218};
constexpr Toy::Colour slate{90, 98, 115};
constexpr Toy::Colour glass{70, 135, 190};
constexpr float ground = 0.2F;
constexpr float storey = 1.5F;

/// A block with rows of windows. Returns the height of its top.
float add_wing(Toy& toy, const Vector3& foot, float length, float width, int storeys,
               Toy::Colour walls) {
  constexpr float bay = 1.3F;
  constexpr float proud = 0.1F;
  toy.block(foot + Vector3(0, 0, storeys * storey / 2), {length, width, storeys * storey}, walls);
  for (int floor = 0; floor < storeys; ++floor) {
    for (const int axis : {0, 1}) {
      const int bays = static_cast<int>((axis == 0 ? length : width) / bay);
      // One block through the building makes the windows of two walls.
      Vector3 sides(length + proud, width + proud, storey / 2);
      sides[axis] = 0.6F * bay;
      for (int index = 0; index < bays; ++index) {
        toy.block(foot + Vector3::Unit(axis) * bay * (index - (bays - 1) / 2.0F) +
                      Vector3(0, 0, (floor + 0.55F) * storey),
                  sides, glass);
      }
    }
  }
  return foot.z() + storeys * storey;
}

}  // namespace

Mesh make_building(std::string_view name) {
  Toy toy;
  toy.block({0, 0, ground / 2}, {10, 7.5F, ground}, lawn);
  if (name == "house") {
    const float eaves = add_wing(toy, {0, 0, ground}, 8.4F, 5.6F, 3, plaster);
    toy.block({0, 0, eaves + 1.2F}, {9, 6.2F, 2.4F}, brick, {0.75F, 0.02F, 1})
        .block({2, 1, eaves + 2}, {0.8F, 0.8F, 1.8F}, slate);
  } else if (name == "offices") {
    const float low = add_wing(toy, {2, 0, ground}, 5, 6, 2, brick);
    const float high = add_wing(toy, {-2.4F, 0, ground}, 4.2F, 6.6F, 5, brick);
    toy.block({2, 0, low}, {5.2F, 6.2F, 0.2F}, concrete)
        .block({-2.4F, 0, high}, {4.4F, 6.8F, 0.2F}, concrete)
        .block({-2.4F, 1.2F, high + 0.5F}, {1.8F, 2, 1}, slate);
  } else {
    const float podium = add_wing(toy, {0, 0, ground}, 9, 6.6F, 2, concrete);
    const float top = add_wing(toy, {0, 0, podium}, 4.2F, 4.2F, 5, plaster);
    toy.block({0, 0, top + 1}, {4.5F, 4.5F, 2}, slate, {0.05F, 0.05F, 1});
  }
  return toy.finish().mesh;
}

}  // namespace tangible
