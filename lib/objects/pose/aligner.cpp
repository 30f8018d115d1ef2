#include "objects/pose/aligner.hpp"

namespace tangible {
namespace {

constexpr int fine_reach = 2;
constexpr int coarsest = 2;
constexpr float hopeless_support = 0.3F;
/// The table may cost this much more misfit than a free pose; much less if a hand may be lifting
/// it.
constexpr float footing_allowance = 0.5F;
constexpr float held_allowance = 0.05F;
/// An object with less than this share of its usual support is partly covered, perhaps by a hand.
constexpr float uncovered_share = 0.9F;
constexpr float support_memory = 0.999F;
/// How much support a pose on the table may lack, and how far off it may be, to replace a free one.
constexpr float lying_allowance = 0.15F;
constexpr float lying_leniency = 2.5F;
/// Of a prediction. Those of depth are shares of the distance.
constexpr float turn_deviation = 2 * degree;
constexpr float depth_deviation = 0.008F;
constexpr float open_depth_deviation = 0.04F;

/// Turns are kept small while the search is wide, as many of the matches are then wrong.
PoseSolver::Prior loose_prior(const KnownObject& object, const Pose& pose, int reach) {
  return {pose, (reach > 10 ? 5.0F : 8.0F) * degree,
          open_depth_deviation * (pose * object.shape.middle).norm()};
}

}  // namespace

Fit Aligner::approach(const KnownObject& object, const Pose& rough,
                      const std::optional<Footing>& footing, EdgeModel& edges) {
  Fit fit;
  fit.pose = footing ? laid_down(*footing, object.shape, rough) : rough;
  fit.footing = footing;
  for (const int reach : {12, 8, 6}) {
    if (!step_afresh(object, coarsest, reach, edges, fit)) return {};
  }
  compare_surface(edges, fit);
  return fit;
}

Fit Aligner::close_in(const KnownObject& object, Fit fit, EdgeModel& edges) {
  for (const auto& [coarseness, reach] : {std::pair(coarsest, 5), {coarsest, 3}, {1, 4}, {1, 3}}) {
    if (!step_afresh(object, coarseness, reach, edges, fit) || fit.support < hopeless_support)
      return {};
  }
  const PoseSolver::Prior prior = loose_prior(object, fit.pose, fine_reach);
  step(object, edges, fine_reach, prior, {}, fit);
  conclude(object, edges, prior, false, fit);
  fit.best_support = fit.support;
  return fit;
}

/// Returns false if the pose has run away.
bool Aligner::step_afresh(const KnownObject& object, int coarseness, int reach, EdgeModel& edges,
                          Fit& fit) {
  matches_ = &none_;
  if (!is_before_camera(object, fit.pose)) return false;
  refresh(object, fit.pose, coarseness, edges);
  fit.tint = search_.compare_surface(*frame_, *camera_, edges, fit.pose, fit.tint).tint;
  step(object, edges, reach, loose_prior(object, fit.pose, reach), fit.footing, fit);
  return true;
}

Fit Aligner::follow(const KnownObject& object, const Fit& last, const Pose& predicted, int reach,
                    EdgeModel& edges) {
  matches_ = &none_;
  if (!is_before_camera(object, predicted)) return {};
  Fit fit = last;
  fit.pose = predicted;
  refresh(object, predicted, 1, edges);
  // The prediction of an object on the table says nothing of whether it is being lifted.
  const PoseSolver::Prior prior{predicted, turn_deviation,
                                (last.footing ? open_depth_deviation : depth_deviation) *
                                    (predicted * object.shape.middle).norm()};
  for (;; reach = std::max(fine_reach, reach / 3)) {
    const Pose before = fit.pose;
    step(object, edges, reach, prior, {}, fit);
    if (reach == fine_reach ||
        (reach <= 2 * fine_reach && solver(object).distance(before, fit.pose) < 1))
      break;
  }
  const bool may_be_held = fit.support < uncovered_share * last.best_support;
  conclude(object, edges, prior, may_be_held, fit);
  fit.best_support = std::max(fit.support, support_memory * last.best_support);
  if (fit.footing || may_be_held || !*table_) return fit;

  // Nothing seems to hold it up, so its free pose may merely have drifted off the table.
  const auto footing = footing_near(**table_, object, fit.pose, {}, lying_leniency);
  if (!footing) return fit;
  Fit lying = fit;
  lying.footing = footing;
  lying.pose = laid_down(*footing, object.shape, fit.pose);
  for (const int short_reach : {2 * fine_reach, fine_reach})
    step(object, edges, short_reach, loose_prior(object, lying.pose, short_reach), footing, lying);
  if (lying.support > fit.support - lying_allowance) return lying;
  return fit;
}

bool Aligner::is_before_camera(const KnownObject& object, const Pose& pose) const {
  const Vector3 middle = pose * object.shape.middle;
  return middle.z() > 1.5F * object.shape.radius &&
         object.shape.radius * camera_->pixels_per_metre(middle) > 4;
}

void Aligner::refresh(const KnownObject& object, const Pose& pose, int coarseness,
                      EdgeModel& edges) {
  if (edges.coarseness != coarseness || !edges.suits(object.shape, pose))
    extractor_.extract(object, pose, *camera_, frame_->component_count == 1, coarseness, edges);
}

void Aligner::step(const KnownObject& object, const EdgeModel& edges, int reach,
                   const PoseSolver::Prior& prior, const std::optional<Footing>& footing,
                   Fit& fit) {
  matches_ = &search_.search(*frame_, *camera_, edges, fit.pose, fit.tint, reach);
  fit.free_pose = fit.pose = solver(object).solve(fit.pose, 0.4F * reach, prior, footing);
  fit.support = solver(object).support(fit.pose);
  fit.in_view = matches_->in_view;
}

void Aligner::conclude(const KnownObject& object, const EdgeModel& edges,
                       const PoseSolver::Prior& prior, bool may_be_held, Fit& fit) {
  const float allowance = may_be_held ? held_allowance : footing_allowance;
  fit.footing = *table_ ? footing_near(**table_, object, fit.pose, fit.footing) : std::nullopt;
  if (fit.footing) {
    const PoseSolver fitter = solver(object);
    const Pose lying = fitter.solve(fit.pose, 0, prior, fit.footing);
    if (fitter.misfit(lying) < fitter.misfit(fit.pose) + allowance) {
      fit.pose = lying;
    } else {
      fit.footing.reset();
    }
  }
  compare_surface(edges, fit);
}

void Aligner::compare_surface(const EdgeModel& edges, Fit& fit) {
  const EdgeSearch::Surface surface =
      search_.compare_surface(*frame_, *camera_, edges, fit.pose, fit.tint);
  fit.likeness = surface.likeness;
  constexpr float telling_likeness = 0.55F;  // below it, the tint may be a covering hand's
  if (surface.likeness > telling_likeness) fit.tint = surface.tint;
}

}  // namespace tangible
