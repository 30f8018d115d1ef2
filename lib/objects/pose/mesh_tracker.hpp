#pragma once

#include <list>

#include "objects/pose/hypothesis_queue.hpp"
#include "objects/pose/object_track.hpp"
#include "objects/pose/tracker_frame.hpp"
#include "objects/search/allowance.hpp"

namespace tangible {

/// Checks the search's hypotheses, and follows the objects that pass.
class MeshTracker {
 public:
  void update(const TrackerInput& input, bool use_table, TrackerOutput& output);

 private:
  struct Entry {
    int id;
    ObjectTrack track;
    std::optional<Vector3> taught_at{};  ///< where it last told of the table
  };

  void check_hypotheses(const TrackerInput& input, TrackerOutput& output);
  void check_waiting(const TrackerInput& input, TrackerOutput& output);
  [[nodiscard]] float credit_for_standing(const KnownObject& object, const Pose& pose,
                                          float leniency) const;
  [[nodiscard]] bool is_explained(const RoughPose& rough) const;
  [[nodiscard]] std::optional<Refusal::Reason> objection_to(const Acquired& acquired,
                                                            bool is_still) const;
  void admit(Acquired acquired, double time, TrackerOutput& output);
  void prune(TrackerOutput& output);
  bool learn_table();
  void report(const TrackerInput& input, TrackerOutput& output) const;

  Aligner aligner_;
  HypothesisQueue queue_;
  std::optional<Allowance> allowance_;
  TableLearner table_;
  bool uses_table_ = true;
  std::list<Entry> entries_;
};

}  // namespace tangible
