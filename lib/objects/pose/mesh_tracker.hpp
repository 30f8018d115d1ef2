#pragma once

#include <list>

#include "objects/pose/hypothesis_queue.hpp"
#include "objects/pose/object_track.hpp"
#include "objects/pose/tracker_frame.hpp"
#include "objects/search/budget.hpp"

namespace tangible {

/// Checks the search's hypotheses, and follows the objects that pass.
class MeshTracker {
 public:
  void update(const TrackerInput& input, bool use_table, TrackerOutput& output);

 private:
  struct Entry {
    ObjectTrack track;
    std::vector<Pose> untried_turns;
    std::optional<Vector3> taught_at{};  ///< where it last told of the table
  };

  void check_hypotheses(const TrackerInput& input, TrackerOutput& output);
  void check_waiting(const TrackerInput& input, TrackerOutput& output);
  void check_turns(const TrackerInput& input, TrackerOutput& output);
  void check(const KnownObject& object, const Pose& rough, float breadth, const TrackerInput& input,
             TrackerOutput& output);
  [[nodiscard]] std::optional<Contact> contact_under(const KnownObject& object, const Pose& pose,
                                                     float leniency) const;
  [[nodiscard]] bool is_explained(const PoseHypothesis& rough) const;
  [[nodiscard]] std::optional<Refusal::Reason> objection_to(const ScoredPose& scored,
                                                            bool is_still) const;
  void admit(ScoredPose scored, double time, TrackerOutput& output);
  void prune();
  bool learn_table();
  void report(const TrackerInput& input, TrackerOutput& output) const;

  Aligner aligner_;
  HypothesisQueue queue_;
  std::optional<Budget> budget_;
  TableLearner table_;
  bool uses_table_ = true;
  std::list<Entry> entries_;
};

}  // namespace tangible
