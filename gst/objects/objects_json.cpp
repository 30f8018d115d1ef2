#include "interaction/holds.hpp"
#include "objects/change/change_segmenter.hpp"
#include "objects/object_model.hpp"
#include "objects/objects.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

void describe_pose(const Pose& pose, bool has_translation, JsonWriter& json) {
  constexpr int decimals = 6;
  if (has_translation) json.key("translation").numbers(Vector3(pose.translation()), decimals);
  json.key("rotation").numbers(Eigen::Quaternionf(pose.linear()).coeffs(), decimals);
}

void describe_tracked(const Objects& objects, const Holds* holds, const Rescale& to_frame,
                      JsonWriter& json) {
  json.key("objects").objects(objects.list, [&](const TrackedObject& object) {
    json.key("id").integer(object.id);
    json.key("label").text(object.label);
    describe_box(to_frame(object.box), json);
    describe_score(object.score, json);
    json.key("moving").flag(object.moving);
    describe_pose(object.mesh_to_camera, object.has_translation, json);
    if (const auto& table = objects.camera.table_to_camera) {
      json.key("table").object([&] {
        describe_pose(table->inverse() * object.mesh_to_camera, object.has_translation, json);
      });
    }
    if (holds == nullptr) return;
    const auto hold = std::ranges::find(holds->list, object.id, &Holds::Hold::object_id);
    if (hold != holds->list.end()) json.key("held_by").integer(hold->hand_id);
  });

  const auto label_of = [&](int id) {
    return std::ranges::find(objects.list, id, &TrackedObject::id)->label;
  };
  json.key("pointing").objects(objects.pointing, [&](const Pointing& pair) {
    json.key("pointer").text(label_of(pair.pointer_id));
    json.key("target").text(label_of(pair.target_id));
    json.key("pointer_id").integer(pair.pointer_id);
    json.key("target_id").integer(pair.target_id);
  });
}

}  // namespace

/// Each stage's results stand in for those of the one before.
void describe_objects(const Results& results, const Rescale& to_frame, JsonWriter& json) {
  if (const auto* objects = results.find<Objects>()) {
    describe_tracked(*objects, results.find<Holds>(), to_frame, json);
  } else if (const auto* candidates = results.find<ObjectCandidates>()) {
    json.key("recognised").objects(candidates->list, [&](const auto& candidate) {
      json.key("label").text(candidates->model->objects[candidate.object].label);
      describe_box(to_frame(candidate.box), json);
      describe_score(candidate.score, json);
    });
  } else if (const auto* change = results.find<Change>()) {
    json.key("regions").objects(change->regions,
                                [&](const Box& region) { describe_box(to_frame(region), json); });
  }
}

}  // namespace tangible
