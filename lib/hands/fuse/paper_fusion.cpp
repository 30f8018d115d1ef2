#include "hands/fuse/paper_fusion.hpp"

#include <numeric>

#include "geometry/median.hpp"

namespace tangible::afm {
namespace {

constexpr std::size_t max_candidates = 10;
constexpr std::size_t median_length = 3;
constexpr float focus_radius = 1.5F * max_distance;
constexpr float lenient_skin_share = 100.0F / (50 * 50);

template <class Measure>
std::vector<float> measure_each(std::span<const Candidate> candidates, const Measure& measure) {
  std::vector<float> values(candidates.size());
  std::ranges::transform(candidates, values.begin(), measure);
  return values;
}

std::vector<float> shares_of_sum(std::vector<float> values) {
  const float sum = std::reduce(values.begin(), values.end());
  for (float& value : values) value = sum > 0 ? value / sum : 0;
  return values;
}

float distance(const Candidate& candidate, Point point) {
  return length(centre(candidate.box) - point);
}

}  // namespace

std::vector<float> distance_weights(std::span<const Candidate> candidates, Point anchor) {
  auto weights = shares_of_sum(
      measure_each(candidates, [&](const Candidate& each) { return distance(each, anchor); }));
  for (float& weight : weights) weight = 1 - weight;
  return weights;
}

std::vector<float> robust_distance_weights(std::span<const Candidate> candidates, Point anchor) {
  return measure_each(candidates, [&](const Candidate& each) {
    return std::max(0.0F, 1 - distance(each, anchor) / max_distance);
  });
}

std::vector<float> score_weights(std::span<const Candidate> candidates) {
  return shares_of_sum(measure_each(candidates, &Candidate::score));
}

std::optional<Candidate> PaperFusion::fuse(std::vector<Candidate> candidates, const MacsHand& macs,
                                           const Rules& rules, float min_score) {
  candidates.resize(std::min(candidates.size(), max_candidates));
  if (rules.reject_by_score)
    std::erase_if(candidates, [&](const Candidate& each) { return each.score < min_score; });
  if (rules.reject_by_median && !history_.empty()) {
    const Point usual = median_point(history_);
    std::erase_if(candidates,
                  [&](const Candidate& each) { return distance(each, usual) > max_distance; });
  }
  const bool macs_sees_hand =
      rules.reject_by_score ? macs.skin_share > lenient_skin_share : macs.visible;
  if (!macs_sees_hand || candidates.empty()) {
    history_.clear();
    return std::nullopt;
  }

  // Equations 1 and 2.
  auto confidences = (rules.robust_distance ? robust_distance_weights : distance_weights)(
      candidates, anchor(macs, rules));
  std::ranges::transform(confidences, score_weights(candidates), confidences.begin(), std::plus());
  const Candidate& best = candidates[std::ranges::max_element(confidences) - confidences.begin()];
  history_.push_front(centre(best.box));
  if (history_.size() > median_length) history_.pop_back();
  return best;
}

/// Equation 6.
Point PaperFusion::anchor(const MacsHand& macs, const Rules& rules) const {
  return rules.propagate && history_.size() >= 2 ? history_[0] + (history_[0] - history_[1])
                                                 : centre(macs.box);
}

std::optional<HandFeedback::Focus> PaperFusion::focus(const Rules& rules) const {
  if (!rules.adapt_mask || history_.empty()) return std::nullopt;
  return HandFeedback::Focus{median_point(history_), focus_radius};
}

}  // namespace tangible::afm
