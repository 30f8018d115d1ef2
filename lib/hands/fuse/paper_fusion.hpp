#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "hands/hands.hpp"
#include "hands/particles/shape_filter.hpp"

/// Section 3.3 of the paper, which picks one hand from the detector's candidates.
namespace tangible::afm {

constexpr float max_distance = 100 * paper_pixel;

/// Equations 3 and 5. Candidates that all lie on the anchor get 1.
std::vector<float> distance_weights(std::span<const Candidate> candidates, Point anchor);
/// Equation 7.
std::vector<float> robust_distance_weights(std::span<const Candidate> candidates, Point anchor);
/// Equation 4. Candidates that all score 0 get 0.
std::vector<float> score_weights(std::span<const Candidate> candidates);

/// Which of the sections apply.
struct Rules {
  bool propagate = false;         ///< 3.3.2
  bool robust_distance = false;   ///< 3.3.3
  bool reject_by_median = false;  ///< 3.3.4
  bool adapt_mask = false;        ///< 3.3.5
  bool reject_by_score = false;   ///< 3.3.6
};

class PaperFusion {
 public:
  /// `min_score` is the paper's t_ACF.
  std::optional<Candidate> fuse(std::vector<Candidate> candidates, const MacsHand& macs,
                                const Rules& rules, float min_score);

  /// The part of the skin mask that the particle filter should see next.
  [[nodiscard]] std::optional<HandFeedback::Focus> focus(const Rules& rules) const;

 private:
  [[nodiscard]] Point anchor(const MacsHand& macs, const Rules& rules) const;

  std::deque<Point> history_;  ///< the latest unbroken run of positions, newest first
};

}  // namespace tangible::afm
