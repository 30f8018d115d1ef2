#include "api/tangible/results.h"

#include <algorithm>
#include <limits>
#include <list>
#include <vector>

#include "output/json_tree.hpp"

/// The structs point into `line` and the lists beside it.
struct TangibleResults {
  explicit TangibleResults(const char* json);
  TangibleResults(const TangibleResults&) = delete;
  TangibleResults& operator=(const TangibleResults&) = delete;

  void add_hand(const tangible::Json& entry);
  void add_object(const tangible::Json& entry);

  std::string text;
  tangible::Json line;
  int width;
  int height;
  std::vector<TangibleHand> hands;
  std::vector<TangibleObject> objects;
  std::list<std::vector<TangiblePoint>> joints;
  std::list<TangiblePose> table_poses;
};

namespace {

using tangible::Json;
using tangible::list_in;

const char* text_in(const Json& entry, const char* field) {
  return entry.contains(field) ? entry[field].get_ref<const std::string&>().c_str() : "";
}

TangibleBox box_in(const Json& entry) {
  const Json& box = entry.at("box");
  return {box.at(0), box.at(1), box.at(2), box.at(3)};
}

TangiblePose pose_in(const Json& entry) {
  TangiblePose pose{};
  std::ranges::fill(pose.translation, std::numeric_limits<double>::quiet_NaN());
  if (entry.contains("translation")) entry["translation"].get_to(pose.translation);
  entry.at("rotation").get_to(pose.rotation);
  return pose;
}

template <class Item>
const Item* item_at(const std::vector<Item>& items, size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}

}  // namespace

TangibleResults::TangibleResults(const char* json)
    : text(json), line(Json::parse(text)), width(line.at("width")), height(line.at("height")) {
  for (const Json& entry : list_in(line, "hands")) add_hand(entry);
  for (const Json& entry : list_in(line, "objects")) add_object(entry);
}

void TangibleResults::add_hand(const Json& entry) {
  std::vector<TangiblePoint>& points = joints.emplace_back();
  for (const Json& joint : list_in(entry, "joints")) points.push_back({joint.at(0), joint.at(1)});
  hands.push_back({.id = entry.at("id"),
                   .centre = {entry.at("x"), entry.at("y")},
                   .box = box_in(entry),
                   .score = entry.at("score"),
                   .joint_count = points.size(),
                   .joints = points.data(),
                   .side = text_in(entry, "side"),
                   .gesture = text_in(entry, "gesture"),
                   .swipe = text_in(entry, "swipe")});
}

void TangibleResults::add_object(const Json& entry) {
  int target = 0;
  for (const Json& pair : list_in(line, "pointing")) {
    if (pair.at("pointer_id") == entry.at("id")) target = pair.at("target_id");
  }
  objects.push_back({.id = entry.at("id"),
                     .label = text_in(entry, "label"),
                     .box = box_in(entry),
                     .score = entry.at("score"),
                     .moving = entry.at("moving"),
                     .held_by = entry.value("held_by", 0),
                     .points_at = target,
                     .pose = pose_in(entry),
                     .table_pose = entry.contains("table")
                                       ? &table_poses.emplace_back(pose_in(entry["table"]))
                                       : nullptr});
}

TangibleResults* tangible_results_from_json(const char* line) {
  try {
    return line != nullptr ? new TangibleResults(line) : nullptr;
  } catch (const std::exception&) {
    return nullptr;
  }
}

void tangible_results_free(TangibleResults* results) { delete results; }

int tangible_results_width(const TangibleResults* results) { return results->width; }

int tangible_results_height(const TangibleResults* results) { return results->height; }

size_t tangible_results_hand_count(const TangibleResults* results) { return results->hands.size(); }

const TangibleHand* tangible_results_hand(const TangibleResults* results, size_t index) {
  return item_at(results->hands, index);
}

size_t tangible_results_object_count(const TangibleResults* results) {
  return results->objects.size();
}

const TangibleObject* tangible_results_object(const TangibleResults* results, size_t index) {
  return item_at(results->objects, index);
}

const char* tangible_results_json(const TangibleResults* results) { return results->text.c_str(); }
