#include "api/results_handle.hpp"

#include <cmath>
#include <list>
#include <mutex>

#include "report/report_json.hpp"

namespace tangible {
namespace {

const char* text_of(const std::optional<std::string>& text) { return text ? text->c_str() : ""; }

TangibleBox box_of(const Report::Rectangle& box) { return {box[0], box[1], box[2], box[3]}; }

TangiblePose pose_of(const Report::Pose& pose) {
  const auto [x, y, z] = pose.translation.value_or(std::array<double, 3>{NAN, NAN, NAN});
  return {{x, y, z}, {pose.rotation[0], pose.rotation[1], pose.rotation[2], pose.rotation[3]}};
}

/// The structs point into the report and the lists beside it.
class CResults : public TangibleResults {
 public:
  CResults(Report report, std::string line) : report_(std::move(report)), line_(std::move(line)) {
    for (const Report::Hand& hand : entries_of(report_.hands)) {
      std::vector<TangiblePoint>& points = joints_.emplace_back();
      for (const auto [x, y] : entries_of(hand.joints)) points.push_back({x, y});
      hands_.push_back({.id = hand.id.value_or(0),
                        .centre = {hand.x, hand.y},
                        .box = box_of(hand.box),
                        .score = hand.score,
                        .joint_count = points.size(),
                        .joints = points.data(),
                        .side = text_of(hand.side),
                        .gesture = text_of(hand.gesture),
                        .swipe = text_of(hand.swipe)});
    }
    for (const Report::Object& object : entries_of(report_.objects)) {
      objects_.push_back({.id = object.id,
                          .label = object.label.c_str(),
                          .box = box_of(object.box),
                          .score = object.score,
                          .moving = object.moving,
                          .held_by = object.held_by.value_or(0),
                          .points_at = report_.target_of(object).value_or(0),
                          .pose = pose_of(object.pose),
                          .table_pose = object.table
                                            ? &table_poses_.emplace_back(pose_of(*object.table))
                                            : nullptr});
    }
  }

  int width() const override { return report_.width; }
  int height() const override { return report_.height; }
  size_t hand_count() const override { return hands_.size(); }
  const TangibleHand& hand(size_t index) const override { return hands_[index]; }
  size_t object_count() const override { return objects_.size(); }
  const TangibleObject& object(size_t index) const override { return objects_[index]; }
  const char* json() const override {
    const std::scoped_lock lock(line_mutex_);
    if (line_.empty()) line_ = json_line_of(report_);
    return line_.c_str();
  }

 private:
  Report report_;
  mutable std::mutex line_mutex_;
  mutable std::string line_;
  std::vector<TangibleHand> hands_;
  std::vector<TangibleObject> objects_;
  std::list<std::vector<TangiblePoint>> joints_;
  std::list<TangiblePose> table_poses_;
};

}  // namespace

TangibleResults* new_c_results(Report report, std::string line) {
  return new CResults(std::move(report), std::move(line));
}

}  // namespace tangible
