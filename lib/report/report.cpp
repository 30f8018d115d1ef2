#include "report/report.hpp"

#include "hands/names.hpp"
#include "hands/particles/shape_filter.hpp"
#include "image/analysis.hpp"
#include "interaction/holds.hpp"
#include "objects/change/change_segmenter.hpp"
#include "objects/object_model.hpp"

namespace tangible {
namespace {

double rounded(double value, double steps) { return std::round(value * steps) / steps + 0.0; }
double rounded_pixels(double value) { return rounded(value, 10); }
double rounded_score(double value) { return rounded(value, 1e3); }

Report::Rectangle rectangle_of(const Box& box) {
  return {rounded_pixels(box.x), rounded_pixels(box.y), rounded_pixels(box.width),
          rounded_pixels(box.height)};
}

Report::Hand hand_entry(const Hand& hand, const Rescale& to_frame) {
  const Box box = to_frame(hand.box);
  Report::Hand entry;
  if (hand.id != 0) entry.id = hand.id;
  entry.x = rounded_pixels(centre(box).x);
  entry.y = rounded_pixels(centre(box).y);
  entry.box = rectangle_of(box);
  entry.score = rounded_score(hand.score);
  if (hand.posture) entry.gesture = name_of(*hand.posture);
  if (hand.swipe) entry.swipe = name_of(*hand.swipe);
  if (!hand.skeleton) return entry;
  entry.side = side_of(*hand.skeleton);
  auto& joints = entry.joints.emplace();
  for (const Point joint : hand.skeleton->joints)
    joints.push_back({rounded_pixels(to_frame(joint).x), rounded_pixels(to_frame(joint).y)});
  return entry;
}

void add_hands(const Results& results, const Rescale& to_frame, Report& report) {
  const auto fill = [&](auto& list, const std::vector<Hand>& hands) {
    auto& entries = list.emplace();
    for (const Hand& hand : hands) entries.push_back(hand_entry(hand, to_frame));
  };
  if (const auto* hands = results.find<Hands>()) return fill(report.hands, hands->list);
  if (const auto* macs = results.find<MacsHand>()) fill(report.hands, macs->hands());
  std::vector<Hand> offered;
  if (const auto* detections = results.find<NeuralDetections>()) {
    for (const auto& detection : detections->list) {
      if (detection.is_hand())
        offered.push_back({0, detection.box, detection.presence, detection.skeleton});
    }
    fill(report.candidates, offered);
  } else if (const auto* candidates = results.find<Candidates>()) {
    for (const auto& [box, score] : candidates->list) offered.push_back({0, box, score});
    fill(report.candidates, offered);
  }
}

Report::Pose pose_entry(const Pose& pose, bool has_translation) {
  const auto fine = [](double value) { return rounded(value, 1e6); };
  const Eigen::Quaternionf turn(pose.linear());
  const Vector3 shift = pose.translation();
  Report::Pose entry{{}, {fine(turn.x()), fine(turn.y()), fine(turn.z()), fine(turn.w())}};
  if (has_translation) entry.translation = {fine(shift.x()), fine(shift.y()), fine(shift.z())};
  return entry;
}

void add_tracked(const Objects& objects, const Holds& holds, const Rescale& to_frame,
                 Report& report) {
  auto& entries = report.objects.emplace();
  for (const TrackedObject& object : objects.list) {
    const auto& table = objects.camera.table_to_camera;
    const auto hold = std::ranges::find(holds.list, object.id, &Holds::Hold::object_id);
    entries.push_back(
        {object.id, object.label, rectangle_of(to_frame(object.box)), rounded_score(object.score),
         object.moving, pose_entry(object.mesh_to_camera, object.has_translation),
         table ? std::optional(
                     pose_entry(table->inverse() * object.mesh_to_camera, object.has_translation))
               : std::nullopt,
         hold != holds.list.end() ? std::optional(hold->hand_id) : std::nullopt, object.number});
  }
  const auto label_of = [&](int id) {
    return std::ranges::find(objects.list, id, &TrackedObject::id)->label;
  };
  auto& pairs = report.pointing.emplace();
  for (const auto [pointer, target] : objects.pointing)
    pairs.push_back({label_of(pointer), label_of(target), pointer, target});
}

void add_objects(const Results& results, const Rescale& to_frame, Report& report) {
  if (const auto* objects = results.find<Objects>()) {
    const auto* holds = results.find<Holds>();
    add_tracked(*objects, holds != nullptr ? *holds : Holds(), to_frame, report);
  } else if (const auto* candidates = results.find<ObjectCandidates>()) {
    auto& entries = report.recognised.emplace();
    for (const auto& [object, score, box] : candidates->list)
      entries.push_back({candidates->model->objects[object].label, rectangle_of(to_frame(box)),
                         rounded_score(score)});
  } else if (const auto* change = results.find<Change>()) {
    auto& entries = report.regions.emplace();
    for (const Box& box : change->regions) entries.push_back({{}, rectangle_of(to_frame(box)), {}});
  }
}

}  // namespace

Report Report::of(const Results* results, cv::Size stored) {
  const Analysis analysis = results != nullptr ? *results->find<Analysis>() : Analysis();
  const cv::Size upright = analysis.orientation.turn(stored);
  Report report;
  report.width = upright.width;
  report.height = upright.height;
  report.time = analysis.time;
  if (results == nullptr) return report;
  add_hands(*results, {analysis.size, upright}, report);
  add_objects(*results, {analysis.size, upright}, report);
  return report;
}

std::optional<int> Report::target_of(const Object& object) const {
  const auto& pairs = entries_of(pointing);
  const auto found = std::ranges::find(pairs, object.id, &Pointing::pointer_id);
  return found != pairs.end() ? std::optional(found->target_id) : std::nullopt;
}

}  // namespace tangible
