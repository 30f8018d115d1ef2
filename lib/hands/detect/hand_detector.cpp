#include "hands/detect/hand_detector.hpp"

#include <utility>

#include "learn/logistic.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_proposals = 24;
constexpr int looks_per_frame = 4;
constexpr int calm_rest_frames = 3;
constexpr int full_rest_frames = 7;
constexpr double dismissal_seconds = 0.6;

/// The verifier is surest of a hand that is in the middle of its patch.
constexpr float worth_second_look = 0.2F;
constexpr float centred = 0.6F;
constexpr float max_overlap = 0.35F;
/// Ranks what the verifier had no time for below nearly all that it judged.
constexpr float unverified_discount = 0.01F;
/// In log-odds: what motion and skin add to a proposal's priority, and a recent dismissal takes.
constexpr float cue_bonus = 1;
constexpr float dismissal_penalty = 3;
/// The networks miss some hands, so a place is a lesson only if it is still, and refused again.
constexpr int refusals_to_learn = 2;
constexpr float still_share = 0.3F;

std::vector<int> scales_for(const WorkingImage& image, const HandDetector::Settings& settings) {
  const auto [width, height] = std::pair(image.size().width, image.size().height);
  return acf::scales_for(image.size(),
                         static_cast<float>(settings.min_size) * std::min(width, height));
}

/// While a hand is in view, or the networks search too, the search rests for a frame. It rests for
/// longer while no other skin moves, and longest when no more hands are wanted.
int frames_of_rest(const std::vector<Box>& followed, const Cues& cues, const HandFeedback& last) {
  const bool networks_run = last.rejected.has_value();
  if (followed.empty()) return networks_run ? 1 : 0;
  if (!networks_run && std::ssize(followed) >= last.max_hands) return full_rest_frames;
  return cues.motion != nullptr && !cues.stray_skin(followed) ? calm_rest_frames : 1;
}

Candidates best_of(std::vector<Candidate> all, const HandDetector::Settings& settings) {
  std::ranges::stable_sort(all, std::greater(), &Candidate::score);
  Candidates best;
  for (const Candidate& candidate : all) {
    const auto covers = [&](const Candidate& kept) {
      return overlap(kept.box, candidate.box) > max_overlap;
    };
    if (std::ssize(best.list) < settings.max_candidates && std::ranges::none_of(best.list, covers))
      best.list.push_back(candidate);
  }
  return best;
}

}  // namespace

void HandDetector::reset() {
  previous_ = {};
  dismissed_ = {};
  adapter_ = {};
  time_.reset();
  turn_ = 0;
  rested_ = 0;
}

Candidates HandDetector::detect(const WorkingImage& image, const Settings& settings) {
  std::vector<Candidate> candidates = propose(image, scales_for(image, settings));
  looks_ = 0;
  for (Candidate& candidate : candidates) {
    if (!settings.verify) break;
    if (looks_ < static_cast<int>(max_proposals)) {
      candidate = verify(image, candidate.box);
    } else {
      candidate.score *= unverified_discount;
    }
  }
  return best_of(std::move(candidates), settings);
}

Candidates HandDetector::detect_in_video(const WorkingImage& image, const Cues& cues,
                                         const Settings& settings) {
  std::vector<Candidate> all = detect(image, settings).list;
  if (!settings.verify) return {all};
  for (const Candidate& earlier : previous_.list) {
    if (earlier.score > 0.5F)
      all.push_back(verify(image, cues.predict({earlier.box}, time_.value_or(cues.time))));
  }
  time_ = cues.time;
  return previous_ = best_of(std::move(all), settings);
}

Candidates HandDetector::follow(const WorkingImage& image, const Cues& cues,
                                const HandFeedback& last, const Settings& settings) {
  if (!settings.verify) return detect(image, settings);
  looks_ = 0;
  previous_ = {};
  std::vector<Candidate> candidates;
  cues.advance(dismissed_);
  adapter_.fade(usual_frames_between(std::exchange(time_, cues.time), cues.time) /
                usual_frame_rate);
  const auto is_refuted = [&](const Box& box) {
    return last.rejected && last.rejected->count_at(box) >= refusals_to_learn &&
           cues.foreground_share(box) < still_share;
  };
  for (const HandFeedback::Track& track : last.tracks) {
    const Box box = cues.predict(track, last.time);
    std::optional<bool> truth;
    if (track.confirmed || is_refuted(box)) truth = track.confirmed;
    const Box visible = box & bounds_of(image.size());
    candidates.push_back(verify(image, track.skeleton && !visible.empty() ? visible : box, truth));
  }

  std::vector<Box> followed;
  for (const Candidate& known : candidates) {
    if (known.score > 0.5F) followed.push_back(known.box);
  }
  const int rest = frames_of_rest(followed, cues, last);
  rested_ = rested_ < rest ? rested_ + 1 : 0;
  if (rested_ > 0 || (last.full && followed.size() == last.tracks.size()))
    return best_of(std::move(candidates), settings);

  // Small hands cost as much to search for as all the others, so the two take turns. Each turn
  // takes every second scale, as the cascade is not that particular.
  std::vector<int> scales = scales_for(image, settings);
  std::erase_if(scales, [&](int scale) {
    const bool small = scale < acf::scales_per_octave / 2;
    return small != (turn_ % 2 == 1) || (scale & 1) != static_cast<int>(turn_ / 2 % 2);
  });
  ++turn_;
  std::vector<Candidate> proposals = propose(image, scales);
  std::erase_if(proposals, [&](const Candidate& proposal) {
    return std::ranges::any_of(candidates, [&](const Candidate& known) {
      return known.score > 0.5F && is_same_place(known.box, proposal.box);
    });
  });

  std::vector<std::pair<float, Candidate>> ranked;
  ranked.reserve(proposals.size());
  for (const Candidate& proposal : proposals)
    ranked.emplace_back(priority(proposal, cues), proposal);
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<float, Candidate>::first);
  const int allowed = std::max(looks_per_frame, looks_ + 1);
  for (auto& [rank, proposal] : ranked) {
    if (looks_ >= allowed) {
      proposal.score *= unverified_discount;
      candidates.push_back(proposal);
    } else if (candidates.emplace_back(verify(image, proposal.box)).score < worth_second_look) {
      dismissed_.remember(proposal.box, cues.time + dismissal_seconds);
    }
  }
  return best_of(std::move(candidates), settings);
}

std::vector<Candidate> HandDetector::propose(const WorkingImage& image,
                                             std::span<const int> scales) {
  std::vector<Candidate> proposals;
  for (const acf::Detection& found :
       acf::suppress(scanner_.scan(cascade_, image, scales), max_proposals)) {
    proposals.push_back({found.box, cascade_.probability(found.sum)});
  }
  return proposals;
}

float HandDetector::priority(const Candidate& proposal, const Cues& cues) const {
  const bool dismissed = dismissed_.count_at(proposal.box) > 0;
  return log_odds_of(proposal.score) +
         cue_bonus * (cues.foreground_share(proposal.box) + cues.skin_share(proposal.box)) -
         (dismissed ? dismissal_penalty : 0);
}

Candidate HandDetector::verify(const WorkingImage& image, const Box& proposal,
                               std::optional<bool> truth) {
  const auto look = [&](const Box& box) {
    ++looks_;
    const Verifier::Verdict verdict = verifier_.verify(image, box);
    const Box visible = verdict.box & bounds_of(image.size());
    if (longer_side(visible) < acf::base_side / 2) return Candidate{box, 0};
    const float log_odds = adapter_.adapt(verdict.log_odds, verdict.features);
    if (truth) adapter_.learn(verdict.log_odds, verdict.features, *std::exchange(truth, {}));
    return Candidate{visible, probability_of(log_odds)};
  };
  const Candidate first = look(proposal);
  const bool settled = overlap(square_of(first.box), square_of(proposal)) > centred;
  return settled || first.score < worth_second_look ? first : look(first.box);
}

}  // namespace tangible
