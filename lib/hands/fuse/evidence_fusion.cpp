#include "hands/fuse/evidence_fusion.hpp"

namespace tangible {
namespace {

using State = HandTrack::State;

constexpr float least_score = 0.05F;
constexpr float founding_score = 0.5F;
constexpr float match_reach = 0.7F;  ///< in hand sizes
constexpr float match_octaves = 1.2F;
constexpr float same_hand = 0.7F;
constexpr float same_joints = 0.55F;
constexpr int spare_tracks = 1;

}  // namespace

std::vector<Hand> EvidenceFusion::fuse(const std::vector<Candidate>& candidates, const Cues& cues,
                                       const Box& frame, int max_hands, int& next_id) {
  const float frames = usual_frames_between(time_, cues.time);
  time_ = cues.time;
  const bool networks_run = cues.detections != nullptr;
  if (networks_run) flow_.advance(*cues.image);
  for (HandTrack& track : tracks_) track.advance(cues, flow_, frames);
  const std::vector<const Candidate*> matches = match(candidates, frame);
  for (std::size_t index = 0; index < matches.size(); ++index)
    tracks_[index].weigh(matches[index], cues, frames);
  for (const Candidate& candidate : candidates) {
    if (candidate.score >= founding_score && std::ranges::count(matches, &candidate) == 0)
      tracks_.emplace_back(candidate.box, frame, cues.time, "the detector offers it")
          .weigh(&candidate, cues, 1);
  }
  if (networks_run) take(cues, frame);
  prune(max_hands);

  std::vector<Hand> hands;
  for (HandTrack& track : tracks_) {
    track.review(networks_run, std::ssize(hands) < max_hands, next_id);
    if (track.state() == State::tracked) hands.push_back(track.hand());
  }
  std::ranges::sort(hands, {}, &Hand::id);
  return hands;
}

void EvidenceFusion::take(const Cues& cues, const Box& frame) {
  const NeuralDetections& detections = *cues.detections;
  std::vector<Candidate> places;
  places.reserve(detections.list.size());
  for (const auto& detection : detections.list)
    places.push_back({detection.box & frame, std::max(least_score, detection.presence)});
  const std::vector<const Candidate*> matches = match(places, frame);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const NeuralDetection& detection = detections.list[index];
    const auto owner = std::ranges::find(matches, &places[index]);
    if (owner == matches.end()) {
      if (detection.is_hand() || detection.palm > founding_score)
        tracks_.emplace_back(detection.box, frame, *time_, "the networks offer it")
            .weigh(detection, cues);
    } else if (HandTrack& track = tracks_[owner - matches.begin()];
               detection.is_hand() ||
               overlap(square_of(track.box()), square_of(detection.box)) > 0.5F) {
      track.weigh(detection, cues);
    }
  }
}

std::vector<const Candidate*> EvidenceFusion::match(const std::vector<Candidate>& candidates,
                                                    const Box& frame) const {
  std::vector<std::tuple<float, std::size_t, const Candidate*>> pairs;
  for (std::size_t index = 0; index < tracks_.size(); ++index) {
    const Box box =
        tracks_[index].has_joints() ? tracks_[index].box() & frame : tracks_[index].box();
    for (const Candidate& candidate : candidates) {
      const float distance = length(centre(candidate.box) - centre(box)) /
                             std::max(longer_side(box), longer_side(candidate.box));
      const float growth = std::abs(std::log2(longer_side(candidate.box) / longer_side(box)));
      if (candidate.score < least_score || !(distance <= match_reach && growth <= match_octaves))
        continue;
      const float cost = distance + growth / 4 - candidate.score / 2 -
                         (tracks_[index].state() != State::tentative ? 0.3F : 0);
      pairs.emplace_back(cost, index, &candidate);
    }
  }
  std::ranges::sort(pairs);
  std::vector<const Candidate*> matches(tracks_.size());
  for (const auto& [cost, index, candidate] : pairs) {
    if (matches[index] == nullptr && std::ranges::count(matches, candidate) == 0)
      matches[index] = candidate;
  }
  return matches;
}

void EvidenceFusion::prune(int max_hands) {
  std::ranges::stable_sort(tracks_, std::greater(), &HandTrack::rank);
  std::vector<HandTrack> kept;
  for (HandTrack& track : tracks_) {
    const auto covers = [&](const HandTrack& surer) {
      // Hands that hold each other overlap, but their joints do not.
      if (track.has_joints() && surer.has_joints())
        return overlap(surer.box(), track.box()) > same_joints;
      return containment(surer.box(), track.box()) > same_hand;
    };
    track.check_end();
    if (track.state() == State::ended) continue;
    if (const auto twin = std::ranges::find_if(kept, covers); twin != kept.end()) {
      twin->absorb(track);
    } else if (std::ssize(kept) < max_hands + spare_tracks) {
      kept.push_back(track);
    } else {
      track.end("there are max-hands surer ones, and one to spare");
    }
  }
  tracks_ = std::move(kept);
}

std::vector<HandFeedback::Track> EvidenceFusion::tracks() const {
  std::vector<HandFeedback::Track> states(tracks_.size());
  std::ranges::transform(tracks_, states.begin(), &HandTrack::feedback);
  return states;
}

int EvidenceFusion::count_with_joints() const {
  return static_cast<int>(std::ranges::count_if(tracks_, [](const HandTrack& track) {
    return track.state() == State::tracked && track.has_joints();
  }));
}

}  // namespace tangible
