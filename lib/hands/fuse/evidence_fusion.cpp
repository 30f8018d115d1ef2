#include "hands/fuse/evidence_fusion.hpp"

#include "learn/logistic.hpp"

namespace tangible {
namespace {

// Evidence is in log-odds, and what is added to it is per frame at this rate.
constexpr float usual_frame_rate = 30;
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

constexpr float least_score = 0.05F;
constexpr float founding_score = 0.5F;
constexpr float least_confidence = 0.3F;
constexpr float match_reach = 0.7F;  ///< in hand sizes
constexpr float match_octaves = 1.2F;
constexpr float same_hand = 0.7F;
constexpr int spare_tracks = 1;

}  // namespace

std::vector<Hand> EvidenceFusion::fuse(const std::vector<Candidate>& candidates, const Cues& cues,
                                       const Box& frame, int max_hands, int& next_id) {
  const float frames =
      time_ ? std::clamp(static_cast<float>(cues.time - *time_) * usual_frame_rate, 0.0F, 3.0F) : 1;
  time_ = cues.time;
  for (Track& track : tracks_) track.path.advance(cues);
  const std::vector<const Candidate*> matches = match(candidates);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Candidate* seen = matches[index];
    if (seen != nullptr)
      tracks_[index].path.correct(seen->box, std::min(1.0F, least_confidence + seen->score));
    weigh(tracks_[index], seen != nullptr ? seen->score : 0, cues, frames);
  }
  for (const Candidate& candidate : candidates) {
    if (candidate.score < founding_score || std::ranges::count(matches, &candidate) > 0) continue;
    weigh(tracks_.emplace_back(Track{{candidate.box, cues.time}}), candidate.score, cues, 1);
  }
  prune(frame, max_hands);

  std::vector<Hand> hands;
  for (Track& track : tracks_) {
    if (std::ssize(hands) == max_hands) break;
    if (track.id == 0 && track.evidence >= reported_from) track.id = next_id++;
    if (track.id != 0 && track.evidence > 0)
      hands.push_back({track.id, track.path.box() & frame, probability_of(track.evidence / 3)});
  }
  std::ranges::sort(hands, {}, &Hand::id);
  return hands;
}

std::vector<const Candidate*> EvidenceFusion::match(
    const std::vector<Candidate>& candidates) const {
  std::vector<std::tuple<float, std::size_t, const Candidate*>> pairs;
  for (std::size_t index = 0; index < tracks_.size(); ++index) {
    const Box& box = tracks_[index].path.box();
    for (const Candidate& candidate : candidates) {
      const float distance = length(centre(candidate.box) - centre(box)) /
                             std::max(longer_side(box), longer_side(candidate.box));
      const float growth = std::abs(std::log2(longer_side(candidate.box) / longer_side(box)));
      if (candidate.score < least_score || distance > match_reach || growth > match_octaves)
        continue;
      const float cost =
          distance + growth / 4 - candidate.score / 2 - (tracks_[index].id != 0 ? 0.3F : 0);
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

void EvidenceFusion::weigh(Track& track, float score, const Cues& cues, float frames) {
  const Box& box = track.path.box();
  track.moved = std::max(track.moved * std::pow(motion_memory, frames), cues.moving_share(box));
  float support = -scepticism;
  support += motion_support * (cues.motion != nullptr ? track.moved : unknown_share);
  support += skin_support * (cues.skin != nullptr ? cues.skin_share(box) : unknown_share);
  if (track.id != 0) support += reported_support;
  const float look = std::clamp(log_odds_of(score), weakest_look, strongest_look);
  track.evidence = std::min(max_evidence, track.evidence + frames * (look + support));
}

void EvidenceFusion::prune(const Box& frame, int max_hands) {
  std::ranges::stable_sort(tracks_, std::greater(), [](const Track& track) {
    return track.evidence + (track.id != 0 ? reported_from : 0);
  });
  std::vector<Track> kept;
  for (const Track& track : tracks_) {
    const Box& box = track.path.box();
    const auto covers = [&](const Track& surer) {
      return containment(surer.path.box(), box) > same_hand;
    };
    if (track.evidence < dropped_below || !frame.contains(centre(box)) ||
        std::ranges::any_of(kept, covers))
      continue;
    if (std::ssize(kept) < max_hands + spare_tracks) kept.push_back(track);
  }
  tracks_ = std::move(kept);
}

std::vector<LastTracks::Track> EvidenceFusion::tracks() const {
  std::vector<LastTracks::Track> states(tracks_.size());
  std::ranges::transform(tracks_, states.begin(),
                         [](const Track& track) { return track.path.state(); });
  return states;
}

}  // namespace tangible
