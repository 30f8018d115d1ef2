#pragma once

#include <vector>

#include "hands/fuse/hand_track.hpp"

namespace tangible {

/// Follows several hands. A track is reported once its evidence is high, and lives through misses
/// until that is spent.
class EvidenceFusion {
 public:
  /// `next_id` is counted up for each track that is first reported.
  std::vector<Hand> fuse(const std::vector<Candidate>& candidates, const Cues& cues,
                         const Box& frame, int max_hands, int& next_id);

  [[nodiscard]] std::vector<HandFeedback::Track> tracks() const;
  [[nodiscard]] int count_with_joints() const;

 private:
  /// Per track, its candidate or null.
  [[nodiscard]] std::vector<const Candidate*> match(const std::vector<Candidate>& candidates,
                                                    const Box& frame) const;
  void take(const Cues& cues, const Box& frame);
  void prune(int max_hands);

  std::vector<HandTrack> tracks_;
  PointFlow flow_;
  std::optional<double> time_;
};

}  // namespace tangible
