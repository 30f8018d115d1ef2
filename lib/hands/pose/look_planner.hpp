#pragma once

#include <vector>

#include "hands/cues.hpp"

namespace tangible {

/// Something that the networks could look at. Priorities are in the unit of
/// HandFeedback::Track::uncertainty.
struct Look {
  enum class Kind { follow_up, newcomer, full_scan };

  Kind kind;
  float priority;
  Box place{};
  std::optional<UprightSquare>
      crop{};  ///< for the landmark network; with none, a palm is sought first
};

inline bool lies_in_any(const Box& box, const std::vector<Box>& others) {
  constexpr float most_of_it = 0.6F;
  return std::ranges::any_of(
      others, [&](const Box& other) { return containment(other, box) > most_of_it; });
}

/// Turns what the cheap stages say into a list of looks.
class LookPlanner {
 public:
  /// Call once a frame, `frames` usual frames after the last. `known` are the hands that have
  /// joints, and `candidates` may be null. The most urgent look comes first.
  std::vector<Look> plan(const Cues& cues, const Candidates* candidates, const HandFeedback& last,
                         const std::vector<Box>& known, float frames);
  void note_full_scan() { scan_priority_ = 0; }
  void note_refusal(const Box& place, double time);
  [[nodiscard]] const Places& rejected() const { return rejected_; }

 private:
  [[nodiscard]] Look look_at_newcomer(const Candidate& candidate, const Cues& cues) const;

  float scan_priority_ = INFINITY;  ///< the priority to search the whole frame
  Places rejected_;
};

}  // namespace tangible
