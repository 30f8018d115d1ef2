#include "hands/pose/look_planner.hpp"

namespace tangible {
namespace {

constexpr float survey_need_per_frame = 0.03F;
/// Skin that moves away from all known hands adds this for each share of the frame, up to a limit.
constexpr float survey_need_per_stray = 5;
constexpr float most_stray_survey_need = 0.06F;

constexpr float newcomer_need = 4;
constexpr float least_newcomer_score = 0.15F;
/// Smaller candidates are seldom hands, unless they move.
constexpr float usual_side = 40;
constexpr float score_per_stray = 60;
constexpr float most_stray_score = 0.35F;
/// Each refusal divides a place's need by this, or by less if something moves there now.
constexpr float still_refusal_divisor = 4;
constexpr float moving_refusal_divisor = 1.5F;
constexpr double refusal_seconds = 3;
constexpr double same_refusal_seconds = 0.12;
/// From this score on, the box is good enough for the landmark network. That reads pointing,
/// gripping and dark hands in which the palm network sees no palm.
constexpr float sure_score = 0.6F;
constexpr float sure_again_score = 0.7F;

UprightSquare crop_around(const Box& box, float angle) {
  constexpr float context = 1.7F;
  return {centre(box), longer_side(box) * context, angle};
}

Look follow_up(const LastTracks::Track& track, const Box& box) {
  Look look{Look::Kind::follow_up, track.doubt, box,
            track.skeleton->shifted(centre(box) - centre(track.box)).crop()};
  if (track.failures > 0) look.crop = crop_around(box, look.crop->angle);
  if (track.failures % 2 == 1 && track.score < sure_again_score) look.crop.reset();
  return look;
}

}  // namespace

std::vector<Look> LookPlanner::plan(const Cues& cues, const Candidates* candidates,
                                    const LastTracks& last, const std::vector<Box>& known,
                                    float frames) {
  cues.advance(refuted_.places);
  cues.advance(just_refused_);
  const std::optional<Candidate> stray = cues.stray_skin(known);
  unsurveyed_ +=
      frames *
      (survey_need_per_frame +
       (stray ? std::min(most_stray_survey_need, survey_need_per_stray * stray->score) : 0));

  std::vector<Look> looks;
  std::vector<Box> tracked;
  for (const LastTracks::Track& track : last.tracks) {
    const Box box = tracked.emplace_back(cues.predict(track, last.time));
    if (track.skeleton) {
      looks.push_back(follow_up(track, box));
    } else {
      looks.emplace_back(look_at_newcomer({box, track.score}, cues)).need *=
          std::min(1.0F, track.doubt);
    }
  }
  if (candidates != nullptr) {
    for (const Candidate& candidate : candidates->list) {
      if (candidate.score > least_newcomer_score && !lies_in_any(candidate.box, tracked))
        looks.push_back(look_at_newcomer(candidate, cues));
    }
  }
  if (stray && !lies_in_any(stray->box, tracked)) {
    const Box place =
        square_around(centre(stray->box), std::max(usual_side, longer_side(stray->box)));
    looks.push_back(look_at_newcomer(
        {place, std::min(most_stray_score, score_per_stray * stray->score)}, cues));
  }
  looks.push_back({Look::Kind::survey, unsurveyed_});
  if (last.full)
    std::erase_if(looks, [](const Look& look) { return look.kind != Look::Kind::follow_up; });
  std::ranges::stable_sort(looks, std::greater(), &Look::need);
  return looks;
}

void LookPlanner::note_refusal(const Box& place, double time) {
  if (just_refused_.count_at(place) > 0) return;
  just_refused_.remember(place, time + same_refusal_seconds);
  refuted_.places.remember(place, time + refusal_seconds);
}

Look LookPlanner::look_at_newcomer(const Candidate& candidate, const Cues& cues) const {
  const Box& box = candidate.box;
  const float promise =
      candidate.score * (1 + cues.foreground_share(box) + cues.skin_share(box)) / 2;
  const float divisor =
      std::lerp(still_refusal_divisor, moving_refusal_divisor, cues.moving_share(box));
  const float need = newcomer_need * promise *
                     std::clamp(longer_side(box) / usual_side, cues.foreground_share(box), 1.0F) /
                     std::pow(divisor, refuted_.places.count_at(box));
  return {Look::Kind::newcomer, need, box,
          promise > sure_score ? std::optional(crop_around(box, 0)) : std::nullopt};
}

}  // namespace tangible
