#include "hands/pose/pose_finder.hpp"

#include "learn/logistic.hpp"

namespace tangible {
namespace {

constexpr int glance_side = 96;
constexpr int survey_area = 160 * 128;

// Work is counted, not timed, so that the same video always gives the same results. The unit is
// about a millisecond of a desktop core.
constexpr float read_cost = 9;
constexpr float palm_cost_per_pixel = 18.0F / (192 * 192);
constexpr float glance_cost = palm_cost_per_pixel * glance_side * glance_side;
constexpr float survey_cost = palm_cost_per_pixel * survey_area;
constexpr float full_income = 24;  ///< a usual frame
constexpr float most_credit = 120;

/// The need that is worth a look at the usual effort and with no credit. It rises e-fold for each
/// `debt_scale` of debt, which lets a burst of action borrow from the calm around it.
constexpr float usual_worthwhile = 2.6F;
constexpr float debt_scale = 200;
constexpr float worthwhile_with_no_budget = 0.4F;

constexpr float least_palm = 0.25F;
constexpr float clear_palm = 0.5F;
constexpr float palm_despite_refusal = 0.6F;

cv::Size survey_size(cv::Size frame) {
  const auto side = [&](float along, float across) {
    return 32 * std::clamp(cvRound(std::sqrt(survey_area * along / across) / 32), 2, 8);
  };
  return {side(frame.width, frame.height), side(frame.height, frame.width)};
}

}  // namespace

PoseFinder::PoseFinder(const PoseModels& models)
    : palm_graph_(models.palm),
      glancer_(models.palm, {glance_side, glance_side}),
      reader_(models.landmarks) {}

void PoseFinder::reset() {
  planner_ = {};
  looked_ = {};
  time_.reset();
  credit_ = 0;
}

Sightings PoseFinder::look(const FramePair& frame, const Cues& cues, const Candidates* candidates,
                           const LastTracks* last, const Settings& settings) {
  const bool budgeted = settings.effort < 1 && last != nullptr;
  const auto effort = static_cast<float>(budgeted ? settings.effort : 1);
  const float frames = usual_frames_between(time_, cues.time);
  // Behind a queue, the fusion is some frames late.
  const double lateness = last != nullptr && time_ ? *time_ - last->time : 0;
  time_ = cues.time;
  cues.advance(looked_);
  if (budgeted) credit_ = std::min(most_credit, credit_ + frames * full_income * effort);

  Round round{frame, cues.time + std::clamp(lateness * 1.01, 0.0, 1.0),
              full_income * std::max(1.0F, 3 * effort)};
  const LastTracks none;
  const LastTracks& tracks = last != nullptr ? *last : none;
  for (const LastTracks::Track& track : tracks.tracks) {
    if (track.skeleton && track.failures == 0)
      round.known.push_back(cues.predict(track, tracks.time));
  }
  for (const Look& look : planner_.plan(cues, candidates, tracks, round.known, frames)) {
    const bool worthwhile =
        budgeted ? look.need >= usual_worthwhile * usual_effort / effort *
                                    std::exp((round.spent - credit_) / debt_scale)
                 : look.kind != Look::Kind::newcomer || look.need >= worthwhile_with_no_budget;
    if (worthwhile) examine(look, round);
  }
  if (budgeted) credit_ -= round.spent;
  return std::move(round.seen);
}

void PoseFinder::examine(const Look& look, Round& round) {
  if (look.kind == Look::Kind::survey) return survey(round);
  if (looked_.count_at(look.place) > 0 ||
      (look.kind == Look::Kind::newcomer && lies_in_any(look.place, round.known)))
    return;
  std::optional<Sighting> sighting;
  if (look.crop && round.can_afford(read_cost)) sighting = read(*look.crop, {look.place}, round);
  if (!(sighting && sighting->is_hand()) && round.can_afford(glance_cost + read_cost))
    sighting = glance(look.place, round);
  if (sighting) note(*sighting, round);
}

void PoseFinder::survey(Round& round) {
  constexpr float hand_per_crop = 0.55F;
  if (!round.can_afford(survey_cost)) return;
  const cv::Size whole = round.frame.image.size();
  const cv::Size size = survey_size(whole);
  if (!surveyor_ || surveyor_->size() != size) surveyor_.emplace(palm_graph_, size);
  round.spent += survey_cost;
  planner_.note_survey();
  const float side =
      std::max<float>(whole.width, static_cast<float>(whole.height) * size.width / size.height);
  for (const auto& [crop, score] :
       surveyor_->find(round.frame, {centre(bounds_of(whole)), side, 0}, least_palm)) {
    const Box place = square_around(crop.middle, crop.side * hand_per_crop);
    if (lies_in_any(place, round.known) || looked_.count_at(place) > 0 ||
        (score < palm_despite_refusal && refuted().places.count_at(place) > 0))
      continue;
    if (score <= clear_palm) {
      examine({Look::Kind::newcomer, score, place}, round);
    } else if (round.can_afford(read_cost)) {
      note(read(crop, {place, score}, round), round);
    } else {
      round.seen.list.push_back({place, score});
    }
  }
}

PoseFinder::Sighting PoseFinder::glance(const Box& place, Round& round) {
  // A small box is a poor guess, and enlarging it further would only blur it.
  constexpr float margin = 30;
  constexpr float context = 1.5F;
  round.spent += glance_cost;
  for (const auto& [crop, score] : glancer_.find(
           round.frame, {centre(place), context * longer_side(place) + margin, 0}, least_palm)) {
    if (length(crop.middle - centre(place)) < (longer_side(place) + margin) / 2)
      return read(crop, {place, score}, round);
  }
  return {place};
}

PoseFinder::Sighting PoseFinder::read(const UprightSquare& crop, Sighting so_far, Round& round) {
  // An enlarged blur is easily taken for a hand.
  constexpr float sharp_side = 26;
  constexpr float blur_penalty = 6;
  round.spent += read_cost;
  const auto [skeleton, presence] = reader_.read(round.frame, crop);
  const float blur = std::max(0.0F, 1 - longer_side(skeleton.box()) / sharp_side);
  so_far.presence = probability_of(log_odds_of(presence) - blur_penalty * blur);
  if (so_far.presence > 0.5F) so_far = {skeleton.box(), so_far.palm, so_far.presence, skeleton};
  return so_far;
}

void PoseFinder::note(const Sighting& sighting, Round& round) {
  looked_.remember(sighting.box, round.answered_by);
  if (sighting.is_hand()) {
    round.known.push_back(sighting.box);
  } else if (sighting.palm < clear_palm) {
    planner_.note_refusal(sighting.box, *time_);
  }
  round.seen.list.push_back(sighting);
}

}  // namespace tangible
