#include "objects/scene/toys.hpp"

#include "objects/scene/toy_builder.hpp"

namespace tangible {
namespace {

using Colour = Toy::Colour;

constexpr Colour red{200, 45, 40};
constexpr Colour cream{235, 225, 195};
constexpr Colour blue{40, 90, 190};
constexpr Colour yellow{240, 195, 40};
constexpr Colour green{45, 150, 80};
constexpr Colour black{35, 35, 40};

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
