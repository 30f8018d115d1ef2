#include "objects/train/edit_model.hpp"

#include "objects/recognise/recogniser.hpp"
#include "objects/scene/toys.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

/// Each holds a mesh called "wedge", an object called "photographed", and a random network.
static ObjectModel model_of_version(int version) {
  return ObjectModel::load(TANGIBLE_SOURCE_DIR "/tests/lib/objects/version-" +
                           std::to_string(version) + ".pho");
}

TEST(every_released_version_opens_whole) {
  for (const int version : {1, 2, 3}) {
    const ObjectModel model = model_of_version(version);
    const KnownObject& wedge = model.objects.at(0);
    ck_assert(wedge.label == "wedge" && wedge.mesh.triangles.size() == 4 && wedge.pointer &&
              wedge.symmetry_axis && wedge.mesh.textures.at(0)(1, 1) == cv::Vec3b(10, 20, 30));
    ASSERT_NEAR(model.objects.at(1).shape.radius, 0.05, 1e-6);
    ck_assert_uint_eq(model.objects[1].photos.size(), version > 1 ? 1 : 0);
    ck_assert(!wedge.views.views.empty() && model.is_all_classified());
  }
}

/// The figures are what the release that wrote version 2 gave, with activations of 12 bits for 8.
TEST(every_released_version_gives_the_same_results) {
  const cv::Mat3b picture = desk_picture();
  for (const int version : {1, 2, 3}) {
    const Recognition seen = Recogniser(std::make_shared<ObjectModel>(model_of_version(version)))
                                 .look(FrameView::of(picture), {100, 80, 80, 80}, 0);
    ASSERT_NEAR(seen.score, 0.3741, 0.001);
    ASSERT_NEAR(seen.radius, 66.57, 0.3);
    ck_assert_float_gt(overlap(seen.box, {85.78, 87.29, 83.75, 39.72}), 0.99);
    ck_assert_float_lt(angle_between(seen.rotation.col(0), {-0.3766F, 0.7809F, -0.4983F}),
                       0.5F * degree);
  }
}

TEST(a_known_neighbour_does_not_sway_the_network) {
  Recogniser recogniser(std::make_shared<ObjectModel>(model_of_version(2)));
  const cv::Mat3b alone(80, 80, cv::Vec3b(120, 100, 80));
  cv::Mat3b crowded = alone.clone();
  crowded(cv::Rect(14, 14, 8, 8)) = cv::Vec3b(250, 220, 0);
  const auto score = [&](const cv::Mat3b& picture, const std::vector<Box>& known) {
    return recogniser.look(view_of_rgb(picture), {10, 10, 60, 60}, 0, known).score;
  };
  ck_assert(score(crowded, {}) != score(alone, {}));
  ASSERT_NEAR(score(crowded, {{4, 4, 28, 28}}), score(alone, {}), 1e-6);
}

TEST(removing_an_object_leaves_the_others_answers) {
  const cv::Mat3b picture(32, 32, cv::Vec3b(200, 90, 30));
  const auto look = [&](const ObjectModel& model, int object) {
    return Recogniser(std::make_shared<ObjectModel>(model))
        .look(view_of_rgb(picture), {8, 8, 16, 16}, object);
  };
  for (const int kept : {0, 1}) {
    ObjectModel model = model_of_version(1);
    const Recognition before = look(model, kept);
    remove_object(model, std::string(model.objects[1 - kept].label));
    const Recognition after = look(model, 0);
    ck_assert(after.box == before.box && after.middle == before.middle &&
              after.rotation == before.rotation);
    ASSERT_NEAR(std::log(after.score / after.background),
                std::log(before.score / before.background), 1e-4);
    ASSERT_CONTAINS(failure_of([&] { remove_object(model, "cat"); }), "no object 'cat'");
  }
}

TEST(an_object_keeps_its_number_and_none_is_used_twice) {
  ObjectModel model = model_of_version(2);
  const auto file = scratch_folder() / "edited.pho";
  remove_object(model, std::string(model.objects[0].label));
  model.save(file);
  ObjectTraining training{{make_toys()[2]}, {}, {}, 1};
  training.objects[0].label = "new";
  carry_over(ObjectModel::load(file), training);
  const auto grown = train_objects(training, [](auto, auto) {}).model;
  ck_assert(grown->objects.size() == 2 && grown->objects[0].number == 1 &&
            grown->objects[1].number == 2);
}

TEST(adding_a_mesh_leaves_the_classifier_and_the_other_objects_as_they_are) {
  const ObjectModel old = model_of_version(1);
  ObjectTraining training{{make_toys()[0]}, {}, {}};
  carry_over(old, training);
  ck_assert(!training.needs_classifier());
  train_objects(training, [](auto, auto) {}).model->save(scratch_folder() / "grown.pho");
  ObjectModel grown = ObjectModel::load(scratch_folder() / "grown.pho");
  ck_assert(grown.objects.at(2).label == "house" && grown.classifier->object_count == 2 &&
            grown.classifier->network.layers[0].weights ==
                old.classifier->network.layers[0].weights &&
            grown.objects[0].views.descriptors == old.objects[0].views.descriptors);
  remove_object(grown, "wedge");
  remove_object(grown, "photographed");
  ck_assert(!grown.classifier && grown.objects.size() == 1);
}

TEST(a_models_objects_are_carried_over_unless_given_anew) {
  ObjectTraining training;
  training.objects.emplace_back().label = "wedge";
  carry_over(model_of_version(2), training);
  ck_assert(training.objects.size() == 2 && !training.objects[0].has_mesh() &&
            !training.objects[1].photos.empty());
  ObjectTraining from_old;
  from_old.features = ObjectTraining::Features::learned;
  ASSERT_CONTAINS(failure_of([&] { carry_over(model_of_version(1), from_old); }),
                  "photos of 'photographed'");
}

}  // namespace tangible::test
