#include "hands/fuse/hand_track.hpp"

#include "hands/fuse/carried_skeleton.hpp"
#include "learn/logistic.hpp"

namespace tangible {
namespace {

// Evidence is in log-odds, and what is added to it is per usual frame.
constexpr float reported_from = 6;
constexpr float dropped_below = -1;
constexpr float max_evidence = 15;
/// Frames are far from independent, so no single look may count for more than this.
constexpr float strongest_look = 4;
constexpr float weakest_look = -3;
/// Most things that the detector likes a little are not hands.
constexpr float scepticism = 2;
constexpr float motion_support = 1.5F;
constexpr float motion_memory = 0.97F;
constexpr float skin_support = 1;
constexpr float reported_support = 1;
/// Stands in for the share that a missing stage would have given.
constexpr float unknown_share = 0.5F;
constexpr float least_confidence = 0.3F;

/// While the networks run, a track also needs their word.
constexpr float reported_with_joints_from = 8;

constexpr float doubt_per_frame = 0.04F;
constexpr float doubt_per_failed_frame = 0.5F;
/// With joints, the box moves this far towards the cheap detector's.
constexpr float offset_share = 0.45F;

float excess(float value, float allowed) { return std::max(0.0F, value - allowed); }

float skin_under(const Skeleton& skeleton, const Cues& cues) {
  float sum = 0;
  for (const Point joint : skeleton.joints) sum += cues.skin_at(joint);
  return sum / Skeleton::joint_count;
}

}  // namespace

void HandTrack::advance(const Cues& cues, const PointFlow& flow, const Box& frame, float frames) {
  const Point before = centre(box());
  path_.advance(cues);
  doubt_ +=
      frames * (has_joints() ? doubt_per_frame : doubt_per_failed_frame / std::max(1, failures_));
  if (!skeleton_) return;
  const float change = carry(*skeleton_, centre(box()) - before, flow, cues, frame);
  if (!has_joints()) return;
  path_.move_to(skeleton_->box());

  // Joints that have left the skin have lost their hand.
  constexpr float usual_skin_loss = 0.15F;
  constexpr float skin_loss_cost = 12;
  constexpr float skin_noise = 0.1F;
  const float skin_lost =
      excess(1 - (skin_under(*skeleton_, cues) + skin_noise) / (last_seen_.skin + skin_noise),
             usual_skin_loss);
  doubt_ += change + frames * skin_lost;
  evidence_ -= frames * skin_loss_cost * skin_lost * skin_lost;
}

void HandTrack::weigh(const Candidate* seen, const Cues& cues, const Box& frame, float frames) {
  score_ = seen != nullptr ? seen->score : 0;
  follow(seen, frame);
  update_support(cues, frames);
  float gain = support_;
  if (has_joints()) {
    // The cheap stages cannot soon overrule the networks, but they can ask them to look again.
    constexpr float doubt_per_lost_support = 0.05F;
    constexpr float usual_offset = 0.15F;
    constexpr float fresh_loss = 0.2F;
    constexpr float loss_per_doubt = 0.8F;
    doubt_ += frames * doubt_per_lost_support * excess(last_seen_.support, support_);
    if (seen != nullptr)
      doubt_ +=
          frames * score_ *
          excess(length(centre(seen->box) - centre(box())) / longer_side(box()), usual_offset);
    gain = std::max(support_, -fresh_loss - loss_per_doubt * doubt_);
  } else if (skeleton_) {
    constexpr float stillness_cost = 2;
    gain = std::max(support_ - stillness_cost * (1 - moved_), -stillness_cost);
  }
  evidence_ = std::min(max_evidence, evidence_ + frames * gain);
}

void HandTrack::follow(const Candidate* seen, const Box& frame) {
  constexpr float offset_gain = 0.5F;
  if (seen != nullptr && has_joints()) {
    offset_ += (centre(seen->box) - centre(box() & frame) - offset_) * (offset_gain * score_);
    return;
  }
  offset_ *= 1 - offset_gain;
  if (seen == nullptr) return;
  const Point before = centre(box());
  path_.correct(seen->box, std::min(1.0F, least_confidence + score_));
  if (skeleton_) skeleton_ = skeleton_->shifted(centre(box()) - before);
}

void HandTrack::update_support(const Cues& cues, float frames) {
  moved_ = std::max(moved_ * std::pow(motion_memory, frames), cues.moving_share(box()));
  support_ = std::clamp(log_odds_of(score_), weakest_look, strongest_look) - scepticism;
  support_ += motion_support * (cues.motion != nullptr ? moved_ : unknown_share);
  support_ += skin_support * (cues.skin != nullptr ? cues.skin_share(box()) : unknown_share);
  if (id != 0) support_ += reported_support;
  // Once the hand has gone, the boxes of both detectors shrink on to some speck.
  constexpr float speck_side = 24;
  constexpr float speck_cost = 12;
  if (cues.sightings != nullptr)
    support_ -= speck_cost * excess(1, longer_side(box()) / speck_side);
}

void HandTrack::weigh(const Sightings::Sighting& sighting, const Cues& cues) {
  constexpr float presence_weight = 4;
  constexpr float presence_scepticism = 0.7F;
  constexpr float palm_weight = 6;
  /// A crop that was not made from joints is rough, so the next reading will be better.
  constexpr float rough_doubt = 0.5F;
  constexpr float doubt_per_surprise = 2;

  if (!sighting.is_hand()) return weigh_failure(sighting.palm);

  const Skeleton& reading = *sighting.skeleton;
  const float surprise = length(centre(sighting.box) - centre(box())) / reading.crop().side;
  doubt_ = (sighting.palm > 0 || !has_joints() ? rough_doubt : doubt_per_surprise * surprise) + 1 -
           sighting.presence;
  if (skeleton_) {
    correct(*skeleton_, reading);
  } else {
    skeleton_ = reading;
  }
  path_.move_to(skeleton_->box());
  const float look = std::min(strongest_look, log_odds_of(sighting.presence)) - presence_scepticism;
  evidence_ = std::min(max_evidence, std::max(0.0F, evidence_) + presence_weight * look +
                                         palm_weight * sighting.palm);
  last_seen_ = {sighting.presence, support_, skin_under(*skeleton_, cues)};
  failures_ = 0;
}

void HandTrack::weigh_failure(float palm) {
  // The networks often miss a hand that moves or grips, and the cheap detector is then sure of it.
  // They seldom miss a still one that they saw before.
  constexpr float excused_cost = 3;
  constexpr float full_cost = 13;
  constexpr float palm_weight = 8;
  constexpr float sure_log_odds = 3;
  // Looking again before anything has changed tells little.
  constexpr float fresh_doubt = 2.5F;
  const float news = failures_ == 0 ? 1 : std::min(1.0F, doubt_ / fresh_doubt);
  ++failures_;
  const float excuse =
      skeleton_ ? std::clamp(log_odds_of(score_) - sure_log_odds, moved_, 1.0F) : 1;
  evidence_ += news * (palm_weight * palm - std::lerp(failures_ * full_cost, excused_cost, excuse));
  moved_ *= 1 - news / 2;
  doubt_ = 0;
}

bool HandTrack::is_spent() const { return evidence_ < dropped_below; }

bool HandTrack::deserves_id(bool networks_run) const {
  return networks_run ? skeleton_ && evidence_ >= reported_with_joints_from
                      : evidence_ >= reported_from;
}

float HandTrack::rank() const {
  constexpr float joints_bonus = 10;
  return evidence_ + (id != 0 ? reported_from : 0) + (has_joints() ? joints_bonus : 0);
}

Hand HandTrack::hand(const Box& frame) const {
  return {id, ((box() & frame) + offset_ * offset_share) & frame, probability_of(evidence_ / 3),
          skeleton_};
}

LastTracks::Track HandTrack::state() const {
  // The networks should have their say before a track ends.
  constexpr float safe_evidence = 10;
  constexpr float most_peril = 2.5F;
  constexpr float teaching_presence = 0.85F;
  constexpr float most_teaching_doubt = 0.7F;
  return {.box = box(),
          .velocity = path_.state().velocity,
          .score = score_,
          .skeleton = skeleton_,
          .doubt = doubt_ + (has_joints() ? most_peril * excess(1, evidence_ / safe_evidence) : 0),
          .failures = failures_,
          .confirmed = id != 0 && has_joints() && last_seen_.presence > teaching_presence &&
                       doubt_ < most_teaching_doubt};
}

}  // namespace tangible
