#include "geometry/pose_json.hpp"
#include "objects/change/change_segmenter.hpp"
#include "objects/object_model.hpp"
#include "objects/objects.hpp"
#include "output/results_json.hpp"

namespace tangible {
namespace {

Json pose_fields(const Pose& pose, bool has_translation) {
  Json fields = json_of_pose(pose);
  if (!has_translation) fields.erase("translation");
  return fields;
}

void describe_tracked(const Objects& objects, const Rescale& to_frame, Json& line) {
  Json& list = line["objects"] = Json::array();
  for (const TrackedObject& object : objects.list) {
    Json& entry = list.emplace_back();
    entry["id"] = object.id;
    entry["label"] = object.label;
    add_box(to_frame(object.box), object.score, entry);
    entry["moving"] = object.moving;
    entry.update(pose_fields(object.mesh_to_camera, object.has_translation));
    if (const auto& table = objects.camera.table_to_camera)
      entry["table"] =
          pose_fields(table->inverse() * object.mesh_to_camera, object.has_translation);
  }
  const auto label_of = [&](int id) {
    return std::ranges::find(objects.list, id, &TrackedObject::id)->label;
  };
  Json& pairs = line["pointing"] = Json::array();
  for (const Pointing& pair : objects.pointing) {
    pairs.push_back({{"pointer", label_of(pair.pointer_id)},
                     {"target", label_of(pair.target_id)},
                     {"pointer_id", pair.pointer_id},
                     {"target_id", pair.target_id}});
  }
}

}  // namespace

/// Each stage's results stand in for those of the one before.
void describe_objects(const Results& results, const Rescale& to_frame, Json& line) {
  if (const auto* objects = results.find<Objects>()) {
    describe_tracked(*objects, to_frame, line);
  } else if (const auto* candidates = results.find<ObjectCandidates>()) {
    Json& list = line["recognised"] = Json::array();
    for (const auto& candidate : candidates->list) {
      add_box(
          to_frame(candidate.box), candidate.score,
          list.emplace_back(Json{{"label", candidates->model->objects[candidate.object].label}}));
    }
  } else if (const auto* change = results.find<Change>()) {
    Json& list = line["regions"] = Json::array();
    for (const Box& region : change->regions)
      list.emplace_back()["box"] = json_of(to_frame(region));
  }
}

}  // namespace tangible
