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

Acquired acquire(const KnownObject& object, const Pose& rough, Rendering rendering,
                 Aligner& aligner, float credit) {
  Acquired acquired{&object, {{rough, Information::Zero()}}, std::move(rendering)};
  Fit& fit = acquired.fit;
  Pose start;
  for (int step = 0; step < most_steps && fit.step > settled_step; ++step) {
    start = fit.estimate.pose;
    fit = aligner.step(object, fit, rough_prior(object, start), Aligner::usual_span,
                       acquired.rendering);
    if (fit.vote + credit < std::min(least_first_vote + vote_per_step * step, least_last_vote))
      return acquired;
  }
  judge(acquired, start, rough_prior(object, fit.estimate.pose), aligner);
  return acquired;
}

void judge(Acquired& acquired, const Pose& start, const PoseEstimate& prior, Aligner& aligner) {
  const KnownObject& object = *acquired.object;
  acquired.claimed.clear();
  acquired.log_odds = -INFINITY;
  if (!std::isfinite(acquired.fit.vote)) return;
  acquired.evidence = aligner.weigh(object, start, acquired.fit, acquired.rendering);
  const Pose compared = acquired.fit.estimate.pose;
  acquired.fit =
      aligner.polish(object, acquired.fit, prior, Aligner::usual_reach, true, acquired.outline);
  acquired.evidence.features[Evidence::edge_support] = acquired.fit.support;
  acquired.evidence.features[Evidence::log_polish] =
      std::log(acquired.rendering.pixels_between(compared, acquired.fit.free_pose) + 0.1F);
  acquired.log_odds = log_odds_of(acquired.evidence);

  const Comparer& comparer = aligner.comparer();
  const MeshImage& image = acquired.rendering.drawn.image;
  for (std::size_t cell = 0; cell < image.cells.size(); ++cell) {
    if (comparer.last().cells_seen[cell] * image.cells[cell].cover > 0.3F)
      acquired.claimed.push_back(
          comparer.camera().project(acquired.fit.estimate.pose * image.cells[cell].point));
  }
  acquired.cell_side =
      MeshImage::cell_side * std::exp(-acquired.evidence.features[Evidence::log_zoom]);
}

float share_claimed(const Acquired& part, const Acquired& whole) {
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
