#include "objects/pose/network_tracker.hpp"

#include "geometry/median.hpp"
#include "objects/pose/network_pose.hpp"
#include "objects/recognise/pose_interpolation.hpp"

namespace tangible {
namespace {

using Observation = TrackLife::Observation;

constexpr float least_score = 0.62F;
constexpr float sure_score = 0.95F;
constexpr float changed_share = 0.15F;
constexpr float still_share = 0.04F;
constexpr float still_angle = 12 * degree;

}  // namespace

void NetworkTracker::update(const TrackerInput& input, bool all, TrackerOutput& output) {
  const auto is_mine = [&](int object) {
    return all || !recogniser_.model()->objects[object].has_mesh();
  };
  for (Track& track : tracks_) {
    if (is_mine(track.object)) {
      track.life.observe(follow(track, input), input.time);
    } else {
      track.life.end("its mesh is used from now on");
    }
  }
  std::erase_if(tracks_, [](const Track& track) { return track.life.has_ended(); });
  for (const auto& candidate : input.candidates->list) {
    if (is_mine(candidate.object)) consider(candidate, input, output);
  }
  for (const Track& track : tracks_) {
    const TrackLife& life = track.life;
    if (life.is_seen())
      output.feedback.places.push_back(
          {Rescale(input.camera->size, input.analysis)(track.box), true});
    output.feedback.lost_one = output.feedback.lost_one || !life.is_seen();
    if (life.is_reported())
      output.placed.push_back(
          {&object_of(track), track.pose, life.id(), track.score, !life.is_at_rest()});
  }
}

Observation NetworkTracker::follow(Track& track, const TrackerInput& input) {
  track.box = outline_box(object_of(track), track.pose, *input.camera);  // the size may change
  const bool changed = input.change == nullptr ||
                       input.change->share_of(
                           Rescale(input.camera->size, input.analysis)(track.box)) > changed_share;
  if (!changed && track.life.state() == TrackLife::State::resting) return Observation::still;
  const KnownObject& object = object_of(track);
  Recognition recognition = recogniser_.look_closely(*input.frame, track.box, track.object);
  track.score = recognition.score;
  if (recognition.score < least_score) return Observation::unseen;
  interpolate_pose(object.pose_samples, *input.frame, recognition);
  const Pose pose = network_pose(recognition, object, *input.camera);
  const float shift =
      length(recognition.middle - input.camera->project(track.pose * object.shape.middle));
  const bool moved = shift > still_share * longer_side(track.box) ||
                     object.angle_apart(pose.linear(), track.pose.linear()) > still_angle;
  if (moved || !track.life.is_at_rest()) {
    track.pose = pose;
    track.box = outline_box(object, pose, *input.camera);
  }
  return moved ? Observation::moved : Observation::still;
}

void NetworkTracker::consider(const ObjectCandidates::Candidate& candidate,
                              const TrackerInput& input, TrackerOutput& output) {
  const Box box = Rescale(input.analysis, input.camera->size)(candidate.box);
  std::vector<Box> known;
  for (const Track& track : tracks_) {
    if (!track.life.is_seen()) continue;
    const bool same_kind = track.object == candidate.object;
    // Most objects exist once, so a second copy needs better evidence.
    if (overlap(track.box, box) > (same_kind ? 0.2F : 0.5F) ||
        (same_kind && candidate.score < sure_score))
      return;
    known.push_back(track.box);
  }
  const KnownObject& object = recogniser_.model()->objects[candidate.object];
  Recognition recognition = recogniser_.look(*input.frame, box, candidate.object, known);
  interpolate_pose(object.pose_samples, *input.frame, recognition);
  const Pose pose = network_pose(recognition, object, *input.camera);
  const Box outline = outline_box(object, pose, *input.camera);
  const auto earlier = std::ranges::find_if(tracks_, [&](const Track& track) {
    return track.object == candidate.object && !track.life.is_seen();
  });
  const bool returns = earlier != tracks_.end();
  const auto refuse = [&](Refusal::Reason reason) {
    output.refusals.push_back({object.label, outline, recognition.score, reason});
  };
  if (recognition.score < least_score) return refuse(Refusal::Reason::unlike);
  if (!is_plausible(object, pose, outline)) return refuse(Refusal::Reason::beaten);
  if (!returns && tracks_.size() >= TrackerOutput::max_tracks)
    return refuse(Refusal::Reason::too_many);
  const TrackLife life(returns ? earlier->life.id() : output.next_id++, object.label.c_str(),
                       input.time, "the classifier knows it");
  tracks_.insert(returns ? tracks_.erase(earlier) : tracks_.end(),
                 {life, candidate.object, pose, outline, recognition.score});
}

/// With no mesh to check it, the network takes parts of objects for whole ones that are far away.
bool NetworkTracker::is_plausible(const KnownObject& object, const Pose& pose,
                                  const Box& box) const {
  constexpr float widest_depth_ratio = 1.4F;
  std::vector<float> distances;
  for (const Track& other : tracks_) {
    if (!other.life.is_seen()) continue;
    if (other.box.contains(centre(box)) && containment(other.box, box) > 0.7F) return false;
    if (object_of(other).has_size())
      distances.push_back((other.pose * object_of(other).shape.middle).norm());
  }
  return distances.empty() || !object.has_size() ||
         std::abs(std::log((pose * object.shape.middle).norm() / median(distances))) <
             std::log(widest_depth_ratio);
}

}  // namespace tangible
