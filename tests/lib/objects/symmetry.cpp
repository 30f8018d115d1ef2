#include "objects/pose/rival_turns.hpp"
#include "objects/scene/toy_builder.hpp"
#include "objects/scene/toys.hpp"
#include "objects/train/mesh_recogniser.hpp"
#include "support/test.hpp"

namespace tangible::test {

constexpr Toy::Colour blue{40, 90, 190};

/// Away from the mesh's origin and axes.
static KnownObject askew(const Toy& toy) {
  KnownObject object = Toy(toy).finish();
  object.mesh.move(
      Eigen::Affine3f(pose_of(rotation_by({0.3F, 0.9F, -0.5F}), {0.1F, 0, 0.2F}).matrix()));
  object.shape = Shape::of(object.mesh);
  object.symmetry = Symmetry::of(object.mesh, object.shape);
  return object;
}

TEST(symmetries_follow_from_shape_and_colour) {
  ck_assert_uint_eq(askew(Toy().block({0, 0, 0}, {9, 6, 4}, blue)).symmetry.turns.size(), 4);
  ck_assert_uint_eq(askew(Toy().block({0, 0, 0}, {6, 6, 6}, blue)).symmetry.turns.size(), 24);
  ck_assert_uint_eq(
      askew(Toy().block({0, 0, 0}, {9, 6, 2}, blue).block({0, 0, 2}, {9, 6, 2}, {240, 200, 40}))
          .symmetry.turns.size(),
      2);
  const Symmetry cone = askew(Toy().rod({0, 0, 0}, {0, 0, 9}, 4, 2, blue)).symmetry;
  ck_assert(cone.axis && cone.turns.size() == 1);
  const KnownObject house = make_toys()[0];
  const Symmetry none = Symmetry::of(house.mesh, house.shape);
  ck_assert(!none.axis && none.turns.size() == 1);
}

TEST(only_a_roundish_object_is_compared_with_its_part_turns) {
  const auto enrolled = [](const Toy& toy) {
    KnownObject object = Toy(toy).finish();
    object.symmetry = Symmetry::of(object.mesh, object.shape);
    return object;
  };
  const KnownObject jug =
      enrolled(Toy().rod({0, 0, 0}, {0, 0, 20}, 4, 3, blue).block({4, 0, 8}, {2, 1, 4}, blue));
  ck_assert_uint_eq(half_turns_of(jug).size(), 3);
  ck_assert_uint_eq(part_turns_of(jug).size(), 6);
  for (const Pose& turn : part_turns_of(jug)) ASSERT_NEAR(turn.linear()(2, 2), 1, 1e-6);
  const KnownObject plank = enrolled(Toy().block({0, 0, 0}, {20, 8, 2}, blue));
  ck_assert(half_turns_of(plank).empty() && part_turns_of(plank).empty());
}

TEST(a_flipped_pose_is_turned_back_without_moving_the_object) {
  const KnownObject box = askew(Toy().block({0, 0, 0}, {9, 6, 4}, blue));
  const Symmetry& symmetry = box.symmetry;
  const Pose pose = pose_of(rotation_by({1, 2, 0}), {0, 0.1F, 1});
  const Matrix3 turned = pose.linear() * symmetry.turns.at(2);
  const Pose flipped = pose_of(turned, pose * symmetry.centre - turned * symmetry.centre);
  ck_assert(symmetry.nearest_equal(flipped, rotation_by({0.2F, 0, 0}) * pose.linear())
                .isApprox(pose, 1e-3F));
}

TEST(an_object_that_passes_for_another_is_named) {
  std::vector<KnownObject> toys = make_toys();
  toys[3] = toys[0];
  toys[3].mesh.move(Eigen::Affine3f(Eigen::Scaling(1.3F)));
  toys[3].shape = Shape::of(toys[3].mesh);
  toys[3].symmetry_axis.reset();
  for (KnownObject& toy : toys) toy.enrol();
  MeshRecogniser recogniser(toys);
  ck_assert(recogniser.lookalike_of(toys[3]) == toys.data() &&
            recogniser.lookalike_of(toys[1]) == nullptr);
}

}  // namespace tangible::test
