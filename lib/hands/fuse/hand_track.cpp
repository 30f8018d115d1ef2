#include "hands/fuse/hand_track.hpp"

#include <utility>

#include "core/log.hpp"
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
constexpr float bias = 2;
constexpr float motion_support = 1.5F;
constexpr float motion_memory = 0.97F;
constexpr float skin_support = 1;
constexpr float reported_support = 1;
/// Stands in for the share that a missing stage would have given.
constexpr float unknown_share = 0.5F;
constexpr float least_confidence = 0.3F;

/// While the networks run, a track also needs their word.
constexpr float reported_with_joints_from = 8;

constexpr float uncertainty_per_frame = 0.04F;
constexpr float uncertainty_per_failed_frame = 0.5F;
/// With joints, the box moves this far towards the cheap detector's.
constexpr float offset_share = 0.45F;

float excess(float value, float allowed) { return std::max(0.0F, value - allowed); }

float skin_under(const Skeleton& skeleton, const Cues& cues) {
  float sum = 0;
  for (const Point joint : skeleton.joints) sum += cues.skin_at(joint);
  return sum / Skeleton::joint_count;
}

}  // namespace

HandTrack::HandTrack(const Box& box, const Box& frame, double time, const char* cause)
    : frame_(frame), path_(box, time) {
  log(cause);
}

void HandTrack::advance(const Cues& cues, const PointFlow& flow, float frames) {
  const Point before = centre(box());
  path_.advance(cues);
  uncertainty_ += frames * (has_joints() ? uncertainty_per_frame
                                         : uncertainty_per_failed_frame / std::max(1, failures_));
  if (!skeleton_) return;
  const float change = carry(*skeleton_, centre(box()) - before, flow, cues, frame_);
  if (!has_joints()) return;
  path_.move_to(skeleton_->box());

  // Joints that have left the skin have lost their hand.
  constexpr float usual_skin_loss = 0.15F;
  constexpr float skin_noise = 0.1F;
  const float skin_lost =
      excess(1 - (skin_under(*skeleton_, cues) + skin_noise) / (last_seen_.skin + skin_noise),
             usual_skin_loss);
  uncertainty_ += change + frames * skin_lost;
}

void HandTrack::weigh(const Candidate* seen, const Cues& cues, float frames) {
  score_ = seen != nullptr ? seen->score : 0;
  follow(seen);
  update_support(cues, frames);
  float gain = support_;
  if (has_joints()) {
    // The cheap stages cannot soon overrule the networks, but they can ask them to look again.
    constexpr float uncertainty_per_lost_support = 0.05F;
    constexpr float usual_offset = 0.15F;
    constexpr float fresh_loss = 0.2F;
    constexpr float loss_per_uncertainty = 0.8F;
    uncertainty_ += frames * uncertainty_per_lost_support * excess(last_seen_.support, support_);
    if (seen != nullptr)
      uncertainty_ +=
          frames * score_ *
          excess(length(centre(seen->box) - centre(box())) / longer_side(box()), usual_offset);
    gain = std::max(support_, -fresh_loss - loss_per_uncertainty * uncertainty_);
  }
  evidence_ = std::min(max_evidence, evidence_ + frames * gain);
}

void HandTrack::follow(const Candidate* seen) {
  constexpr float offset_gain = 0.5F;
  if (seen != nullptr && has_joints()) {
    offset_ += (centre(seen->box) - centre(box() & frame_) - offset_) * (offset_gain * score_);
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
  support_ = std::clamp(log_odds_of(score_), weakest_look, strongest_look) - bias;
  support_ += motion_support * (cues.motion != nullptr ? moved_ : unknown_share);
  support_ += skin_support * (cues.skin != nullptr ? cues.skin_share(box()) : unknown_share);
  if (id_ != 0) support_ += reported_support;
  // Once the hand has gone, the boxes of both detectors shrink on to some speck.
  constexpr float tiny_box_side = 24;
  constexpr float tiny_box_cost = 12;
  if (cues.detections != nullptr)
    support_ -= tiny_box_cost * excess(1, longer_side(box()) / tiny_box_side);
}

void HandTrack::weigh(const NeuralDetection& detection, const Cues& cues) {
  constexpr float presence_weight = 4;
  constexpr float presence_bias = 0.7F;
  constexpr float palm_weight = 6;
  /// A crop that was not made from joints is rough, so the next reading will be better.
  constexpr float rough_uncertainty = 0.5F;
  constexpr float uncertainty_per_surprise = 2;

  if (!detection.is_hand()) return weigh_failure();

  const Skeleton& reading = *detection.skeleton;
  const float surprise = length(centre(detection.box) - centre(box())) / reading.crop().side;
  uncertainty_ = (detection.palm > 0 || !has_joints() ? rough_uncertainty
                                                      : uncertainty_per_surprise * surprise) +
                 1 - detection.presence;
  if (skeleton_) {
    correct(*skeleton_, reading);
  } else {
    skeleton_ = reading;
  }
  path_.move_to(skeleton_->box());
  const float look = std::min(strongest_look, log_odds_of(detection.presence)) - presence_bias;
  evidence_ = std::min(max_evidence, std::max(0.0F, evidence_) + presence_weight * look +
                                         palm_weight * detection.palm);
  last_seen_ = {detection.presence, support_, skin_under(*skeleton_, cues)};
  failures_ = 0;
}

void HandTrack::weigh_failure() {
  // The networks often miss a hand that moves or grips, and the cheap detector is then sure of it.
  // They seldom miss a still one that they saw before.
  constexpr float likely_miss_cost = 3;
  constexpr float full_cost = 13;
  constexpr float sure_log_odds = 3;
  ++failures_;
  const float chance_of_miss =
      skeleton_ ? std::clamp(log_odds_of(score_) - sure_log_odds, moved_, 1.0F) : 1;
  evidence_ -= std::lerp(failures_ * full_cost, likely_miss_cost, chance_of_miss);
  uncertainty_ = 0;
}

void HandTrack::check_end() {
  constexpr float least_share_in_view = 0.25F;
  const bool in_view = has_joints() ? (box() & frame_).area() > least_share_in_view * box().area()
                                    : frame_.contains(centre(box()));
  if (!in_view) return end("it has left the picture");
  if (evidence_ < dropped_below)
    end(failures_ > 0 ? "the networks see no hand there" : "the detector sees no hand there");
}

void HandTrack::absorb(HandTrack& twin) {
  if (id_ == 0) id_ = twin.id_;
  twin.end("a surer track has the same hand");
}

void HandTrack::review(bool networks_run, bool has_room, int& next_id) {
  const bool is_proven = networks_run ? skeleton_ && evidence_ >= reported_with_joints_from
                                      : evidence_ >= reported_from;
  if (id_ == 0 && is_proven && has_room) id_ = next_id++;
  if (id_ == 0) return;
  if (!has_room) return become(State::coasting, "there are max-hands surer ones");
  if (evidence_ <= 0) return become(State::coasting, "the evidence is against it");
  become(State::tracked, has_joints() ? "the networks see it" : "the detector sees it");
}

void HandTrack::become(State next, const char* cause) {
  if (std::exchange(state_, next) != next) log(cause);
}

void HandTrack::log(const char* cause) const {
  constexpr std::array names{"is tentative", "is tracked", "coasts", "ends"};
  const int across = cvRound(100 * centre(box()).x / frame_.width);
  const int down = cvRound(100 * centre(box()).y / frame_.height);
  if (id_ != 0) {
    hand_log.info("hand %d at %d%%,%d%% %s: %s (log-odds %.1f)", id_, across, down,
                  names.at(static_cast<std::size_t>(state_)), cause, evidence_);
  } else {
    hand_log.debug("a possible hand at %d%%,%d%% %s: %s (log-odds %.1f)", across, down,
                   state_ == State::ended ? "is refused" : names[0], cause, evidence_);
  }
}

float HandTrack::rank() const { return evidence_ + (id_ != 0 ? reported_from : 0); }

Hand HandTrack::hand() const {
  return {id_, ((box() & frame_) + offset_ * offset_share) & frame_, probability_of(evidence_ / 3),
          skeleton_};
}

HandFeedback::Track HandTrack::feedback() const {
  // The networks should have their say before a track ends.
  constexpr float safe_evidence = 10;
  constexpr float uncertainty_near_end = 2.5F;
  constexpr float teaching_presence = 0.85F;
  constexpr float most_teaching_uncertainty = 0.7F;
  return {.box = box(),
          .velocity = path_.state().velocity,
          .score = score_,
          .skeleton = skeleton_,
          .uncertainty =
              uncertainty_ +
              (has_joints() ? uncertainty_near_end * excess(1, evidence_ / safe_evidence) : 0),
          .failures = failures_,
          .confirmed = id_ != 0 && has_joints() && last_seen_.presence > teaching_presence &&
                       uncertainty_ < most_teaching_uncertainty};
}

}  // namespace tangible
