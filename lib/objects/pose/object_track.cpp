#include "objects/pose/object_track.hpp"

namespace tangible {
namespace {

/// Distances are in steps of the edge model, which are about a pixel.
constexpr float wakes_beyond = 0.3F;
constexpr float rests_within = 0.15F;
constexpr double rests_after = 0.7;
constexpr float sure_surprise = 0.5F;
constexpr float least_gain = 0.4F;
constexpr int usual_reach = 4;
constexpr int widest_reach = 26;
constexpr double longest_coast = 0.15;

/// Shares of the support that the object has when nothing covers it.
constexpr float clear_view = 0.85F;
constexpr float fair_view = 0.6F;
constexpr float least_support = 0.3F;
constexpr float least_moving_support = 0.22F;  ///< as a hand covers part of it
constexpr float least_merit = 0.38F;
constexpr float velocity_gain = 0.6F;
constexpr double unseen_speed_seconds = 0.2;
constexpr float disturbing_change = 2.5F;

}  // namespace

bool ObjectTrack::is_disturbed(const FrameView& frame, const Camera& camera) {
  constexpr std::size_t stride = 2;
  const std::size_t count = edges_.edges.size() / stride;
  if (count == 0) return true;
  if (probed_.empty()) {
    probes_.resize(count);
    for (std::size_t index = 0; index < probes_.x.size(); ++index) {
      const Point place = camera.project(pose_ * edges_.edges[index % count * stride].point);
      probes_.x[index] = place.x;
      probes_.y[index] = place.y;
    }
  }
  probes_.read(frame);
  const std::vector<float>& green = probes_.rgb[1];
  if (!probed_.empty() && cv::norm(green, probed_) < disturbing_change * std::sqrt(green.size()))
    return false;
  probed_ = green;
  return true;
}

void ObjectTrack::align(Aligner& aligner, double time, bool refit) {
  if (moving_) {
    align_moving(aligner, time);
  } else {
    align_resting(aligner, time, refit);
  }
  time_ = time;
}

void ObjectTrack::align_resting(Aligner& aligner, double time, bool refit) {
  const Fit fit = aligner.follow(*object_, fit_, pose_, usual_reach, edges_);
  const PoseSolver solver = aligner.solver(*object_);
  const float shift = solver.distance(pose_, fit.pose);
  const float support_in_place = solver.support(pose_);
  confidence_ = fit.merit();
  const bool clear = fit.support >= clear_view * fit_.best_support;
  const bool better_elsewhere =
      fit.support >= std::max(least_support, support_in_place + 0.1F) && fit.likeness > 0.3F;
  if (clear && refit && shift < 1) {
    accept(fit, time);
    pose_ = fit.pose;
  } else if (shift > wakes_beyond && (clear || better_elsewhere)) {
    move_towards(fit, shift, time);
  } else if (support_in_place >= least_support) {
    seen_at_ = time;
    if (clear) accept(fit, time);
  } else if (const Fit far = aligner.follow(*object_, fit_, pose_, widest_reach, edges_);
             far.support >= fair_view * fit_.best_support &&
             far.likeness >= fair_view * fit_.likeness) {
    move_towards(far, INFINITY, time);
  }
}

void ObjectTrack::align_moving(Aligner& aligner, double time) {
  const Pose prediction = predicted(time);
  const int reach =
      std::min(widest_reach, usual_reach + cvRound(0.3 * steps_per_second_ * (time - seen_at_)));
  Fit fit = aligner.follow(*object_, fit_, prediction, reach, edges_);
  float surprise = aligner.solver(*object_).distance(prediction, fit.pose);
  if (fit.support < clear_view * fit_.support || fit.support < least_support) {
    if (const Fit far = aligner.follow(*object_, fit_, prediction, widest_reach, edges_);
        far.merit() > fit.merit() + 0.05F) {
      fit = far;
      surprise = INFINITY;
    }
  }
  confidence_ = fit.merit();
  if (fit.support < least_moving_support || fit.merit() < least_merit) {
    moving_ = !stays_put();
    if (moving_) pose_ = prediction;
    return;
  }
  const float travelled = aligner.solver(*object_).distance(pose_, fit.pose);
  steps_per_second_ = travelled / static_cast<float>(std::max(time - time_, 1e-3));
  move_towards(fit, surprise, time);
  if (aligner.solver(*object_).distance(anchor_, pose_) > rests_within) {
    anchor_ = pose_;
    anchored_at_ = time;
  }
  moving_ = time - anchored_at_ < rests_after;
}

void ObjectTrack::take(const std::optional<Fit>& fit, float steps_away, double time) {
  confidence_ = fit ? fit->merit() : 0;
  if (fit) {
    accept(*fit, time);
    if (steps_away > 1) anchored_at_ = time;
    moving_ = time - anchored_at_ < rests_after && (moving_ || steps_away > 1);
    if (moving_) pose_ = fit->pose;
  }
  time_ = time;
}

void ObjectTrack::pass(double time) {
  if (is_seen()) seen_at_ = time;
  time_ = time;
}

Pose ObjectTrack::predicted(double time) const {
  const double coasted = std::min(time_ - seen_at_, longest_coast);
  return moving_
             ? moved_by(velocity_ *
                            static_cast<float>(std::min(time - seen_at_, longest_coast) - coasted),
                        pose_, object_->shape.middle)
             : pose_;
}

void ObjectTrack::accept(const Fit& fit, double time) {
  fit_ = fit;
  seen_at_ = time;
}

/// An alpha-beta filter that trusts a large surprise wholly, and smooths small ones.
void ObjectTrack::move_towards(const Fit& fit, float surprise, double time) {
  const Pose prediction = predicted(time);
  if (!moving_) {
    velocity_.setZero();
    anchor_ = pose_;
    anchored_at_ = time;
  }
  const bool landed = fit.footing.has_value() != fit_.footing.has_value();
  const Twist correction = twist_between(prediction, fit.pose, object_->shape.middle);
  const float gain = std::clamp(surprise / sure_surprise, least_gain, 1.0F);
  pose_ = moved_by(correction * gain, prediction, object_->shape.middle);
  if (time > seen_at_ && !landed)
    velocity_ += correction * (velocity_gain * gain * gain / static_cast<float>(time - seen_at_));
  // One camera sees depth and tilt too poorly to correct a wrong speed in them, so those die away.
  const Vector3 sight = (pose_ * object_->shape.middle).normalized();
  const Vector3 turn = velocity_.head<3>();
  velocity_ -= twist_of(turn - sight * sight.dot(turn), sight * sight.dot(velocity_.tail<3>())) *
               static_cast<float>(1 - std::exp((seen_at_ - time) / unseen_speed_seconds));
  moving_ = true;
  probed_.clear();
  accept(fit, time);
}

}  // namespace tangible
