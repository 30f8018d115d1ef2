#include "hands/pose/look_planner.hpp"

namespace tangible {
namespace {

constexpr float full_scan_priority_per_frame = 0.03F;
/// Skin that moves away from all known hands adds this for each share of the frame, up to a limit.
constexpr float full_scan_priority_per_stray = 5;
constexpr float most_stray_full_scan_priority = 0.06F;

constexpr float newcomer_priority = 4;
constexpr float least_newcomer_score = 0.15F;
/// Each refusal divides a place's priority by this, or by less if something moves there now.
constexpr float still_refusal_divisor = 4;
constexpr float moving_refusal_divisor = 1.5F;
constexpr double refusal_seconds = 3;
/// From this score on, the box is good enough for the landmark network. That reads pointing,
/// gripping and dark hands in which the palm network sees no palm.
constexpr float sure_score = 0.6F;

UprightSquare crop_around(const Box& box, float angle) {
  constexpr float context = 1.7F;
  return {centre(box), longer_side(box) * context, angle};
}

Look follow_up(const HandFeedback::Track& track, const Box& box) {
  Look look{Look::Kind::follow_up, track.uncertainty, box,
            track.skeleton->shifted(centre(box) - centre(track.box)).crop()};
  if (track.failures > 0) look.crop = crop_around(box, look.crop->angle);
  return look;
}

}  // namespace

std::vector<Look> LookPlanner::plan(const Cues& cues, const Candidates* candidates,
                                    const HandFeedback& last, const std::vector<Box>& known,
                                    float frames) {
  cues.advance(rejected_);
  const std::optional<Candidate> stray = cues.stray_skin(known);
  scan_priority_ +=
      frames *
      (full_scan_priority_per_frame +
       (stray ? std::min(most_stray_full_scan_priority, full_scan_priority_per_stray * stray->score)
              : 0));

  std::vector<Look> looks;
  std::vector<Box> tracked;
  for (const HandFeedback::Track& track : last.tracks) {
    const Box box = tracked.emplace_back(cues.predict(track, last.time));
    if (track.skeleton) {
      looks.push_back(follow_up(track, box));
    } else {
      looks.emplace_back(look_at_newcomer({box, track.score}, cues)).priority *=
          std::min(1.0F, track.uncertainty);
    }
  }
  if (candidates != nullptr) {
    for (const Candidate& candidate : candidates->list) {
      if (candidate.score > least_newcomer_score && !lies_in_any(candidate.box, tracked))
        looks.push_back(look_at_newcomer(candidate, cues));
    }
  }
  looks.push_back({Look::Kind::full_scan, scan_priority_});
  if (last.full)
    std::erase_if(looks, [](const Look& look) { return look.kind != Look::Kind::follow_up; });
  std::ranges::stable_sort(looks, std::greater(), &Look::priority);
  return looks;
}

void LookPlanner::note_refusal(const Box& place, double time) {
  rejected_.remember(place, time + refusal_seconds);
}

Look LookPlanner::look_at_newcomer(const Candidate& candidate, const Cues& cues) const {
  const Box& box = candidate.box;
  const float likelihood =
      candidate.score * (1 + cues.foreground_share(box) + cues.skin_share(box)) / 2;
  const float divisor =
      std::lerp(still_refusal_divisor, moving_refusal_divisor, cues.moving_share(box));
  const float priority =
      newcomer_priority * likelihood / std::pow(divisor, rejected_.count_at(box));
  return {Look::Kind::newcomer, priority, box,
          likelihood > sure_score ? std::optional(crop_around(box, 0)) : std::nullopt};
}

}  // namespace tangible
