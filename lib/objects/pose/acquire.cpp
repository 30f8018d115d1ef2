#include "objects/pose/acquire.hpp"

namespace tangible {
namespace {

constexpr int most_steps = 6;
constexpr float settled_step = 0.4F;
/// The vote that a pose needs to be worth its second step, and what each later one adds to that.
constexpr float least_first_vote = -4.5F;
constexpr float vote_per_step = 1.6F;
constexpr float least_last_vote = -1.2F;

}  // namespace

ScoredPose acquire(const KnownObject& object, const Pose& rough, Rendering rendering,
                   Aligner& aligner, float credit) {
  ScoredPose scored{&object, {{rough, Information::Zero()}}, std::move(rendering)};
  Fit& fit = scored.fit;
  Pose start;
  for (int step = 0; step < most_steps && fit.step > settled_step; ++step) {
    start = fit.estimate.pose;
    fit = aligner.step(object, fit, rough_prior(object, start), Aligner::usual_span,
                       scored.rendering);
    if (fit.vote + credit < std::min(least_first_vote + vote_per_step * step, least_last_vote))
      return scored;
  }
  judge(scored, start, rough_prior(object, fit.estimate.pose), aligner);
  return scored;
}

void judge_again(ScoredPose& scored, Aligner& aligner) {
  constexpr std::array other_spans{36.0F, 54.0F};
  const KnownObject& object = *scored.object;
  const Pose& start = scored.fit.estimate.pose;
  for (const float span : other_spans) {
    ScoredPose other{
        &object, {{start, Information::Zero()}}, {.breadth = scored.rendering.breadth}};
    other.fit = aligner.step(object, other.fit, rough_prior(object, start), span, other.rendering);
    judge(other, start, rough_prior(object, other.fit.estimate.pose), aligner);
    scored.log_odds += other.log_odds;
  }
  scored.log_odds /= 1 + other_spans.size();
}

void judge(ScoredPose& scored, const Pose& start, const PoseEstimate& prior, Aligner& aligner) {
  const KnownObject& object = *scored.object;
  scored.claimed.clear();
  scored.log_odds = -INFINITY;
  if (!std::isfinite(scored.fit.vote)) return;
  scored.evidence = aligner.weigh(object, start, scored.fit, scored.rendering);
  const Pose compared = scored.fit.estimate.pose;
  scored.fit =
      aligner.polish(object, scored.fit, prior, Aligner::usual_reach, true, scored.outline);
  scored.evidence.features[Evidence::edge_inlier_ratio] = scored.fit.inlier_ratio;
  scored.evidence.features[Evidence::log_polish] =
      std::log(scored.rendering.pixels_between(compared, scored.fit.free_pose) + 0.1F);
  scored.log_odds = log_odds_of(scored.evidence);

  const Comparer& comparer = aligner.comparer();
  const MeshImage& image = scored.rendering.drawn.image;
  for (std::size_t cell = 0; cell < image.cells.size(); ++cell) {
    if (comparer.last().cells_seen[cell] * image.cells[cell].cover > 0.3F)
      scored.claimed.push_back(
          comparer.camera().project(scored.fit.estimate.pose * image.cells[cell].point));
  }
  scored.cell_side = MeshImage::cell_side * std::exp(-scored.evidence.features[Evidence::log_zoom]);
}

float share_claimed(const ScoredPose& part, const ScoredPose& whole) {
  const float reach = 0.7F * whole.cell_side;
  const auto is_claimed = [&](Point point) {
    return std::ranges::any_of(whole.claimed, [&](Point other) {
      return (point - other).dot(point - other) < reach * reach;
    });
  };
  return static_cast<float>(std::ranges::count_if(part.claimed, is_claimed)) /
         std::max<std::size_t>(part.claimed.size(), 1);
}

}  // namespace tangible
