// The tracker on pictures that are not drawings of its own meshes: the things in them are bent,
// repainted, lit, shadowed and blurred, among others.

#include "objects/synth/footage.hpp"

#include <opencv2/imgcodecs.hpp>

#include "objects/object_finder.hpp"
#include "objects/pose/pose_estimator.hpp"
#include "objects/scene/toys.hpp"
#include "support/images.hpp"
#include "support/test.hpp"
#include "train/augment.hpp"

namespace tangible::test {

static Props desk_props() {
  cv::imwrite(scratch_folder() / "desk.png", desk_picture());
  return {std::array{scratch_folder()}, 12, Random(1)};
}

static std::shared_ptr<ObjectModel> enrolled(std::vector<KnownObject> objects) {
  for (KnownObject& object : objects) object.enrol();
  return std::make_shared<ObjectModel>(ObjectModel{std::move(objects), {}});
}

/// From below the tower is a green rectangle, and the desk has many of those.
static std::shared_ptr<ObjectModel> house_and_truck() {
  std::vector<KnownObject> toys = make_toys();
  toys.resize(2);
  return enrolled(toys);
}

namespace {

class Chain {
 public:
  explicit Chain(const std::shared_ptr<ObjectModel>& model) : finder_(model), tracker_(model) {}

  Objects track(const cv::Mat3b& rgb, const Camera& camera, double time, bool stills = false) {
    const FrameView frame = view_of_rgb(rgb);
    FrameReader().read(frame, image_);
    const ObjectCandidates candidates =
        finder_.find({&frame, [&]() -> const WorkingImage& { return image_; }, image_.size(), time,
                      nullptr, last_ ? &*last_ : nullptr},
                     {.stills = stills});
    PoseEstimator::Answer answer =
        tracker_.update({&frame, &camera, image_.size(), time, nullptr, &candidates}, {});
    last_ = answer.feedback;
    return answer.objects;
  }

 private:
  ObjectFinder finder_;
  PoseEstimator tracker_;
  WorkingImage image_;
  std::optional<ObjectFeedback> last_;
};

}  // namespace

static bool is_only(const Objects& found, const KnownObject& object, const Pose& truth) {
  if (found.list.size() != 1 || found.list[0].label != object.label) return false;
  const Pose& pose = found.list[0].mesh_to_camera;
  const Vector3 middle = truth * object.shape.middle;
  return object.angle_apart(pose.linear(), truth.linear()) < 15 * degree &&
         (pose * object.shape.middle - middle).norm() < 0.1F * middle.norm();
}

const Footage::Options in_clear_view{
    .size = {480, 360}, .least_span = 0.12F, .clutter = 5, .cover_chance = 0};

TEST(things_that_differ_from_their_meshes_are_found_and_followed) {
  const Props props = desk_props();
  const auto model = house_and_truck();
  int right = 0;
  constexpr int films = 6;
  constexpr int frames = 40;
  constexpr int opening = 10;
  for (int seed = 0; seed < films; ++seed) {
    const KnownObject& object = model->objects[seed % 2];
    const Footage footage(props, {&object, 1}, in_clear_view, Random(seed));
    Chain chain(model);
    for (int frame = 0; frame < frames; ++frame) {
      const Footage::Shot shot = footage.render(frame / 30.0);
      const Objects found = chain.track(shot.rgb, footage.camera(), frame / 30.0);
      if (frame >= opening && is_only(found, object, shot.truths[0].mesh_to_camera)) ++right;
    }
  }
  ck_assert_double_gt(right, 0.8 * films * (frames - opening));
}

TEST(a_mesh_with_no_colours_is_found_in_photos) {
  const Props props = desk_props();
  KnownObject plain = make_toys()[2];
  for (Mesh::Vertex& vertex : plain.mesh.vertices) vertex.colour = {180, 180, 180};
  const auto model = enrolled({plain});
  Chain chain(model);
  int right = 0;
  for (int seed = 0; seed < 8; ++seed) {
    const Footage footage(props, model->objects, in_clear_view, Random(seed));
    const Footage::Shot shot = footage.render(0);
    if (is_only(chain.track(shot.rgb, footage.camera(), seed, true), plain,
                shot.truths[0].mesh_to_camera))
      ++right;
  }
  ck_assert_int_ge(right, 4);
}

TEST(what_is_absent_is_refused_with_a_reason) {
  const Props props = desk_props();
  Chain chain(house_and_truck());
  for (int seed = 0; seed < 4; ++seed) {
    const Footage footage(props, {}, in_clear_view, Random(seed));
    const Objects found = chain.track(footage.render(0).rgb, footage.camera(), seed, true);
    ck_assert(found.list.empty() && found.refusals.at(0).reason == Refusal::Reason::unlike);
  }
}

}  // namespace tangible::test
