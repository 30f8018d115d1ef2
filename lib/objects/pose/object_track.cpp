#include "objects/pose/object_track.hpp"

#include <Eigen/LU>

#include "learn/logistic.hpp"

namespace tangible {
namespace {

/// An object that was seen this surely is likelier than a newcomer to be there now, by as much.
constexpr float most_trust = 6;
constexpr float least_in_view = 0.25F;
constexpr int most_follow_steps = 4;
/// In the pixels of the compared image.
constexpr float converged_step = 0.8F;
/// The edges alone follow it for this long, while enough of them are found.
constexpr double comparing_period = 0.5;
constexpr float least_inlier_ratio = 0.45F;
constexpr float kept_inlier_ratio = 0.87F;

/// In nats: how much better than the old pose a new one must fit.
constexpr float wakes_beyond = 5;
constexpr float wakes_covered_beyond = 30;
constexpr float rests_within = 2;
constexpr float settling_prior_weight = 0.1F;

/// How far an object strays from its prediction in a second, in radians and in radii: at the least,
/// for each of its own speed, and when it is not yet known.
constexpr float least_agility = 0.15F;
constexpr float speed_agility = 0.5F;
constexpr float open_agility = 6;
/// In nats: a prediction that costs more than this is given up.
constexpr float surprising_cost = 3;
constexpr float velocity_gain = 0.6F;
constexpr double unseen_speed_seconds = 0.2;
constexpr double longest_coast = 0.15;
constexpr float disturbing_change = 3;

}  // namespace

ObjectTrack::ObjectTrack(ScoredPose scored, int id, double time, const char* cause)
    : latest_(std::move(scored)),
      compared_inlier_ratio_(latest_.fit.inlier_ratio),
      life_(id, object().label.c_str(), time, cause),
      estimate_(latest_.fit.estimate),
      anchor_(estimate_.pose),
      best_log_odds_(latest_.log_odds),
      estimated_at_(time),
      compared_at_(time) {}

float ObjectTrack::probability() const {
  return probability_of(latest_.log_odds + std::clamp(best_log_odds_, 0.0F, most_trust));
}

bool ObjectTrack::is_believed(const ScoredPose& look) const {
  return look.log_odds + std::min(best_log_odds_, most_trust) > 0 &&
         look.fit.in_view > least_in_view;
}

void ObjectTrack::follow(Aligner& aligner, double time, bool refit) {
  using Observation = TrackLife::Observation;
  const bool at_rest = life_.is_at_rest();
  settled_ = settled_ && !refit;
  if (at_rest && !is_disturbed(aligner.comparer()) && (settled_ || !is_seen())) {
    if (is_seen()) estimated_at_ = time;
    return life_.observe(is_seen() ? Observation::still : Observation::unseen, time);
  }
  if (!locate(aligner, time)) {
    const bool has_left = std::isfinite(latest_.fit.vote) && latest_.fit.in_view < least_in_view;
    return has_left ? end("it has left the picture") : life_.observe(Observation::unseen, time);
  }

  // The pose that it was found in, or had before the table was known, is no sign of a move.
  const bool is_placed = settled_ || !at_rest;
  const PoseSolver solver = aligner.solver(object());
  const float misfit = solver.cost(anchor_) - solver.cost(latest_.fit.estimate.pose);
  const bool is_clear =
      is_sure() && latest_.fit.inlier_ratio > kept_inlier_ratio * latest_.outline.best_inlier_ratio;
  const bool moved = is_placed && misfit > (!at_rest   ? rests_within
                                            : is_clear ? wakes_beyond
                                                       : wakes_covered_beyond);
  life_.observe(moved ? Observation::moved : Observation::still, time);
  if (moved) {
    anchor_ = latest_.fit.estimate.pose;
    settled_ = false;
  }
  if (!life_.is_at_rest()) {
    move(aligner, time);
  } else if (!settled_) {
    settle(aligner);
  }
  estimated_at_ = time;
}

/// Whether the pixels on it differ from when this last said so. It costs next to nothing.
bool ObjectTrack::is_disturbed(const Comparer& comparer) {
  const std::vector<Vector3>& outermost = object().shape.extremes;
  const auto& cells = latest_.rendering.drawn.image.cells;
  if (std::exchange(probed_size_, comparer.camera().size) != comparer.camera().size)
    probed_.clear();
  if (probed_.empty()) {
    constexpr std::size_t count = 96;
    probes_.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
      const Vector3& point = index % 2 == 0 || cells.empty()
                                 ? outermost[index * outermost.size() / count]
                                 : cells[index * cells.size() / count].point;
      const Point place = comparer.camera().project(pose() * point);
      probes_.x[index] = place.x;
      probes_.y[index] = place.y;
    }
  }
  probes_.read(comparer.frame());
  const std::vector<float>& green = probes_.rgb[1];
  if (!probed_.empty() && cv::norm(green, probed_) < disturbing_change * std::sqrt(green.size()))
    return false;
  probed_ = green;
  return true;
}

PoseEstimate ObjectTrack::predicted(double time, float agility) const {
  const Shape& shape = object().shape;
  const auto seconds = static_cast<float>(std::clamp(time - estimated_at_, 1e-3, longest_coast));
  const float stray = agility * seconds;
  PoseEstimate prediction =
      PoseEstimate::around(moved_by(velocity_ * seconds, pose(), shape.middle), shape.middle, stray,
                           stray * shape.radius * 2, stray * shape.radius * 2);
  using Covariance = Eigen::Matrix<double, 6, 6>;
  const auto inverse = [](const Covariance& matrix) -> Covariance { return matrix.inverse(); };
  prediction.information = inverse(inverse(prediction.information.cast<double>()) +
                                   inverse(estimate_.information.cast<double>()))
                               .cast<float>();
  return prediction;
}

/// Leaves its pose in `latest_`, and the matches that gave it in the aligner. False if it is not
/// seen.
bool ObjectTrack::locate(Aligner& aligner, double time) {
  const PoseEstimate prior = predicted(time, open_agility);
  const bool by_edges = follow_edges(aligner, prior);
  if (by_edges && time - compared_at_ < comparing_period) return true;
  const Fit edge_fit = latest_.fit;
  const bool was_believed = is_believed(latest_);
  look(aligner, by_edges ? edge_fit.estimate.pose : prior.pose, prior);
  compared_at_ = time;
  // The networks may lead a thin object astray where its edges hold it.
  if (by_edges && was_believed &&
      latest_.fit.inlier_ratio < kept_inlier_ratio * edge_fit.inlier_ratio) {
    latest_.fit =
        aligner.polish(object(), edge_fit, prior, Aligner::usual_reach, false, latest_.outline);
    return true;
  }
  if (!is_believed(latest_) && life_.unseen_for() < longest_coast) look_harder(aligner, prior);
  compared_inlier_ratio_ = latest_.fit.inlier_ratio;
  return is_believed(latest_);
}

bool ObjectTrack::follow_edges(Aligner& aligner, const PoseEstimate& prior) {
  if (!is_seen() || compared_inlier_ratio_ < least_inlier_ratio) return false;
  Fit start = latest_.fit;
  start.estimate = prior;
  const Fit fit =
      aligner.polish(object(), start, prior, Aligner::usual_reach, false, latest_.outline);
  if (fit.inlier_ratio < kept_inlier_ratio * compared_inlier_ratio_) return false;
  latest_.fit = fit;
  return true;
}

void ObjectTrack::look(Aligner& aligner, const Pose& from, const PoseEstimate& prior) {
  Rendering& rendering = latest_.rendering;
  if (rendering.keyframe) rendering = {.breadth = rendering.breadth};
  Fit fit{{from, prior.information}, latest_.fit.contact};
  Pose start;
  for (int step = 0; step < (is_seen() ? most_follow_steps : 2) && fit.step > converged_step;
       ++step) {
    start = fit.estimate.pose;
    fit = aligner.step(object(), fit, prior, Aligner::usual_span, rendering);
  }
  latest_.fit = fit;
  judge(latest_, start, prior, aligner);
  best_log_odds_ = std::max(best_log_odds_, latest_.log_odds);
  if (latest_.log_odds > least_log_odds_to_find)
    keyframe_.emplace(rendering.drawn.image, aligner.comparer());
}

/// It may have moved further than one comparison reaches, or look unlike its mesh from this side.
void ObjectTrack::look_harder(Aligner& aligner, const PoseEstimate& prior) {
  for (const bool real_colours : {false, true}) {
    if (real_colours && !keyframe_) return;
    Rendering rendering{.breadth = latest_.rendering.breadth,
                        .keyframe = real_colours ? keyframe_ : std::nullopt};
    Fit fit{prior};
    for (int step = 0; step < 2; ++step)
      fit = aligner.step(object(), fit, rough_prior(object(), prior.pose), Aligner::wide_span,
                         rendering);
    ScoredPose other = acquire(object(), fit.estimate.pose, std::move(rendering), aligner);
    if (!is_believed(other)) continue;
    latest_ = std::move(other);
    return;
  }
}

/// A Kalman filter that expects as much change of speed as there is speed, unless it is surprised.
void ObjectTrack::move(const Aligner& aligner, double time) {
  const Shape& shape = object().shape;
  const Fit& fit = latest_.fit;
  const float speed =
      std::hypot(velocity_.head<3>().norm(), velocity_.tail<3>().norm() / shape.radius);
  const PoseEstimate prediction = predicted(time, least_agility + speed_agility * speed);
  const PoseSolver solver = aligner.solver(object());
  PoseEstimate next = solver.solve(fit.estimate.pose, prediction, fit.contact);
  if (solver.cost(next.pose) - solver.cost(fit.estimate.pose) > surprising_cost)
    next = fit.estimate;
  velocity_ += twist_between(prediction.pose, next.pose, shape.middle) *
               (velocity_gain / static_cast<float>(std::max(time - estimated_at_, 1e-3)));
  // One camera sees depth and tilt too poorly to correct a wrong speed in them, so those die away.
  const Vector3 sight = (next.pose * shape.middle).normalized();
  const Vector3 turn = velocity_.head<3>();
  velocity_ -= twist_of(turn - sight * sight.dot(turn), sight * sight.dot(velocity_.tail<3>())) *
               static_cast<float>(1 - std::exp((estimated_at_ - time) / unseen_speed_seconds));
  if (const auto round = object().round_axis()) {
    const Vector3 axis = next.pose.linear() * *round;
    velocity_.head<3>() -= axis * axis.dot(velocity_.head<3>());
  }
  estimate_ = next;
  probed_.clear();
}

/// It will keep this pose for long, so that is worth a closer look.
void ObjectTrack::settle(Aligner& aligner) {
  velocity_.setZero();
  latest_.outline.edges = {};
  const PoseEstimate prior{latest_.fit.estimate.pose,
                           latest_.fit.estimate.information * settling_prior_weight};
  const Fit fit =
      aligner.polish(object(), latest_.fit, prior, Aligner::usual_reach, false, latest_.outline);
  if (fit.inlier_ratio > kept_inlier_ratio * latest_.fit.inlier_ratio) latest_.fit = fit;
  estimate_ = latest_.fit.estimate;
  anchor_ = estimate_.pose;
  settled_ = true;
}

}  // namespace tangible
