#pragma once

#include <vector>

#include "hands/cues.hpp"

namespace tangible {

/// Something that the networks could look at. Needs are in the unit of LastTracks::Track::doubt.
struct Look {
  enum class Kind { follow_up, newcomer, survey };

  Kind kind;
  float need;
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
  /// joints, and `candidates` may be null. The neediest look comes first.
  std::vector<Look> plan(const Cues& cues, const Candidates* candidates, const LastTracks& last,
                         const std::vector<Box>& known, float frames);
  void note_survey() { unsurveyed_ = 0; }
  void note_refusal(const Box& place, double time);
  [[nodiscard]] const Refuted& refuted() const { return refuted_; }

 private:
  [[nodiscard]] Look look_at_newcomer(const Candidate& candidate, const Cues& cues) const;

  float unsurveyed_ = INFINITY;  ///< the need to search the whole frame
  Refuted refuted_;
  Places just_refused_;
};

}  // namespace tangible
