#include "objects/pose/hypothesis_queue.hpp"

#include <map>

#include "objects/pose/aligner.hpp"

namespace tangible {
namespace {

constexpr double waiting_seconds = 0.3;
constexpr double remembered_seconds = 2;
/// A place is worth another look once it seems this much likelier.
constexpr float fresh_evidence = 0.4F;
/// An object that fits in many ways must not keep the others waiting.
constexpr float handicap_per_turn = 1;
constexpr std::size_t most_waiting = 2000;

}  // namespace

bool PoseHypothesis::is_near(const KnownObject& other, const Pose& other_pose) const {
  if (object != &other) return false;
  const Vector3 own = pose * object->shape.middle;
  const Vector3 others = other_pose * object->shape.middle;
  return own.normalized().cross(others).norm() < 0.25F * breadth &&
         std::abs(own.norm() - others.norm()) < 0.3F * others.norm() &&
         object->angle_apart(pose.linear(), other_pose.linear()) < 20 * degree;
}

void HypothesisQueue::add(std::span<const Hypothesis> hypotheses,
                          std::span<const KnownObject> objects, const Camera& camera,
                          cv::Size analysis, double time) {
  std::erase_if(waiting_,
                [&](const PoseHypothesis& rough) { return time - rough.time > waiting_seconds; });
  std::erase_if(
      taken_, [&](const PoseHypothesis& rough) { return time - rough.time > remembered_seconds; });
  for (const Hypothesis& hypothesis : hypotheses.first(std::min(hypotheses.size(), most_waiting))) {
    const KnownObject& object = objects[hypothesis.object];
    waiting_.push_back({&object, pose_from(hypothesis, object, camera, analysis),
                        hypothesis.breadth, hypothesis.evidence, time});
  }
}

std::optional<PoseHypothesis> HypothesisQueue::take(float least_evidence) {
  std::erase_if(waiting_,
                [&](const PoseHypothesis& rough) { return rough.evidence < least_evidence; });
  std::map<const KnownObject*, float> handicaps;
  for (const PoseHypothesis& rough : taken_) handicaps[rough.object] += handicap_per_turn;
  for (auto& [object, handicap] : handicaps) handicap = std::log1p(handicap);
  std::vector<std::pair<float, std::size_t>> order(waiting_.size());
  for (std::size_t index = 0; index < order.size(); ++index)
    order[index] = {waiting_[index].evidence - handicaps[waiting_[index].object], index};
  std::ranges::make_heap(order);
  for (auto end = order.end(); end != order.begin(); --end) {
    std::ranges::pop_heap(order.begin(), end);
    PoseHypothesis& entry = waiting_[(end - 1)->second];
    const PoseHypothesis rough = entry;
    entry.evidence = -INFINITY;  // it goes at the next call
    const auto is_like = [&](const PoseHypothesis& other) {
      return rough.evidence < other.evidence + fresh_evidence &&
             rough.is_near(*other.object, other.pose);
    };
    if (std::ranges::none_of(taken_, is_like)) return taken_.emplace_back(rough);
  }
  return std::nullopt;
}

}  // namespace tangible
