#include "objects/pose/network_tracker.hpp"

#include "geometry/median.hpp"
#include "objects/pose/network_pose.hpp"
#include "objects/recognise/pose_interpolation.hpp"

namespace tangible {
namespace {

constexpr float least_score = 0.62F;
constexpr float sure_score = 0.95F;
constexpr float changed_share = 0.15F;
constexpr float still_share = 0.04F;
constexpr float still_angle = 12 * degree;
constexpr double rests_after = 0.7;
constexpr double coasting_seconds = 0.15;
constexpr double hidden_seconds = 0.9;
constexpr double remembered_seconds = 2;

}  // namespace

void NetworkTracker::update(const TrackerInput& input, bool all, TrackerOutput& output) {
  const auto is_mine = [&](int object) {
    return all || !recogniser_.model()->objects[object].has_mesh();
  };
  std::erase_if(tracks_, [&](const Track& track) {
    return !is_mine(track.object) || input.time - track.seen_at > remembered_seconds;
  });
  for (Track& track : tracks_) follow(track, input);
  time_ = input.time;
  for (const auto& candidate : input.candidates->list) {
    if (is_mine(candidate.object)) consider(candidate, input, output);
  }
  for (const Track& track : tracks_) {
    const bool moving = track.seen_at - track.moved_at < rests_after;
    const double unseen_for = input.time - track.seen_at;
    if (unseen_for == 0)
      output.feedback.places.push_back(
          {Rescale(input.camera->size, input.analysis)(track.box), true});
    output.feedback.lost_one = output.feedback.lost_one || unseen_for > 0;
    if (unseen_for <= (moving ? coasting_seconds : hidden_seconds))
      output.placed.push_back({&object_of(track), track.pose, track.id, track.score, moving});
  }
}

void NetworkTracker::follow(Track& track, const TrackerInput& input) {
  track.box = outline_box(object_of(track), track.pose, *input.camera);  // the size may change
  const bool moving = input.time - track.moved_at < rests_after;
  const bool changed = input.change == nullptr ||
                       input.change->share_of(
                           Rescale(input.camera->size, input.analysis)(track.box)) > changed_share;
  if (!changed && !moving && track.seen_at == time_) {
    track.seen_at = input.time;
    return;
  }
  const KnownObject& object = object_of(track);
  Sighting sighting = recogniser_.look_closely(*input.frame, track.box, track.object);
  track.score = sighting.score;
  if (sighting.score < least_score) return;
  track.seen_at = input.time;
  interpolate_pose(object.pose_samples, *input.frame, sighting);
  const Pose pose = network_pose(sighting, object, *input.camera);
  const float shift =
      length(sighting.middle - input.camera->project(track.pose * object.shape.middle));
  if (shift > still_share * longer_side(track.box) ||
      object.angle_apart(pose.linear(), track.pose.linear()) > still_angle) {
    track.moved_at = input.time;
  } else if (!moving) {
    return;
  }
  track.pose = pose;
  track.box = outline_box(object, pose, *input.camera);
}

void NetworkTracker::consider(const ObjectCandidates::Candidate& candidate,
                              const TrackerInput& input, TrackerOutput& output) {
  const Box box = Rescale(input.analysis, input.camera->size)(candidate.box);
  std::vector<Box> known;
  for (const Track& track : tracks_) {
    if (track.seen_at < input.time) continue;
    const bool same_kind = track.object == candidate.object;
    // Most objects exist once, so a second copy needs better evidence.
    if (overlap(track.box, box) > (same_kind ? 0.2F : 0.5F) ||
        (same_kind && candidate.score < sure_score))
      return;
    known.push_back(track.box);
  }
  const KnownObject& object = recogniser_.model()->objects[candidate.object];
  Sighting sighting = recogniser_.look(*input.frame, box, candidate.object, known);
  interpolate_pose(object.pose_samples, *input.frame, sighting);
  const Pose pose = network_pose(sighting, object, *input.camera);
  Track found{
      0,         candidate.object, pose, outline_box(object, pose, *input.camera), sighting.score,
      input.time};
  if (found.score < least_score || !is_plausible(found, input.time)) return;
  const auto earlier = std::ranges::find_if(tracks_, [&](const Track& track) {
    return track.object == found.object && track.seen_at < input.time;
  });
  if (earlier != tracks_.end()) {
    found.id = earlier->id;
    *earlier = found;
  } else if (tracks_.size() < TrackerOutput::max_tracks) {
    found.id = output.next_id++;
    tracks_.push_back(found);
    output.events.push_back({found.id, &object, "is found"});
  }
}

/// With no mesh to check it, the network takes parts of objects for whole ones that are far away.
bool NetworkTracker::is_plausible(const Track& track, double time) const {
  constexpr float widest_depth_ratio = 1.4F;
  const auto distance_of = [&](const Track& each) {
    return (each.pose * object_of(each).shape.middle).norm();
  };
  std::vector<float> distances;
  for (const Track& other : tracks_) {
    if (other.seen_at < time) continue;
    if (other.box.contains(centre(track.box)) && containment(other.box, track.box) > 0.7F)
      return false;
    if (object_of(other).has_size()) distances.push_back(distance_of(other));
  }
  return distances.empty() || !object_of(track).has_size() ||
         std::abs(std::log(distance_of(track) / median(distances))) < std::log(widest_depth_ratio);
}

}  // namespace tangible
