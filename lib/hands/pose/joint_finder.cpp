#include "hands/pose/joint_finder.hpp"

namespace tangible {
namespace {

constexpr int local_side = 96;
constexpr int full_scan_area = 160 * 128;

// Work is counted, not timed, so that the same video always gives the same results. The unit is
// about a millisecond of a desktop core.
constexpr float read_cost = 9;
constexpr float palm_cost_per_pixel = 18.0F / (192 * 192);
constexpr float local_cost = palm_cost_per_pixel * local_side * local_side;
constexpr float full_scan_cost = palm_cost_per_pixel * full_scan_area;
constexpr float full_income = 24;  ///< a usual frame
constexpr float most_credit = 120;

/// The priority that is worth a look at the usual effort and with no credit. It rises e-fold for
/// each `debt_scale` of debt, which lets a burst of action borrow from the calm around it.
constexpr float usual_worthwhile = 2.6F;
constexpr float debt_scale = 200;
/// With no budget. Each weak newcomer that is read is a chance of a false hand, so that is done
/// only as a scene begins.
constexpr float worthwhile_newcomer = 2;
constexpr float worthwhile_first_newcomer = 0.4F;
/// The landmark network tends to agree with its own crop, so a doubtful hand is not carried over.
constexpr float least_carried_presence = 0.9F;

constexpr float least_palm = 0.25F;
constexpr float clear_palm = 0.5F;

cv::Size full_scan_size(cv::Size frame) {
  const auto side = [&](float along, float across) {
    return 32 * std::clamp(cvRound(std::sqrt(full_scan_area * along / across) / 32), 2, 8);
  };
  return {side(frame.width, frame.height), side(frame.height, frame.width)};
}

}  // namespace

JointFinder::JointFinder(const PoseModels& models)
    : palm_graph_(models.palm),
      local_detector_(models.palm, {local_side, local_side}),
      reader_(models.landmarks) {}

void JointFinder::reset() {
  planner_ = {};
  previous_ = {};
  time_.reset();
  credit_ = 0;
}

NeuralDetections JointFinder::look(const FramePair& frame, const Cues& cues,
                                   const Candidates* candidates, const HandFeedback* last,
                                   const Settings& settings) {
  const bool budgeted = settings.effort < 1 && last != nullptr;
  const auto effort = static_cast<float>(budgeted ? settings.effort : 1);
  const float frames = usual_frames_between(time_, cues.time);
  const float least_newcomer = time_ ? worthwhile_newcomer : worthwhile_first_newcomer;
  time_ = cues.time;
  if (budgeted) credit_ = std::min(most_credit, credit_ + frames * full_income * effort);

  Round round{frame, full_income * std::max(1.0F, 3 * effort)};
  const HandFeedback& tracks = last != nullptr ? *last : previous_;
  for (const HandFeedback::Track& track : tracks.tracks) {
    if (track.skeleton && track.failures == 0)
      round.known.push_back(cues.predict(track, tracks.time));
  }
  for (const Look& look : planner_.plan(cues, candidates, tracks, round.known, frames)) {
    const bool worthwhile =
        budgeted ? look.priority >= usual_worthwhile * usual_effort / effort *
                                        std::exp((round.spent - credit_) / debt_scale)
                 : look.kind != Look::Kind::newcomer || look.priority >= least_newcomer;
    if (worthwhile) examine(look, round);
  }
  if (budgeted) credit_ -= round.spent;
  previous_ = {.time = cues.time};
  for (const NeuralDetection& seen : round.seen.list) {
    if (seen.presence > least_carried_presence)
      previous_.tracks.push_back(
          {.box = seen.box, .skeleton = seen.skeleton, .uncertainty = INFINITY});
  }
  round.seen.rejected = planner_.rejected();
  return std::move(round.seen);
}

void JointFinder::examine(const Look& look, Round& round) {
  if (look.kind == Look::Kind::full_scan) return full_scan(round);
  if (round.has_looked_at(look.place) ||
      (look.kind == Look::Kind::newcomer && lies_in_any(look.place, round.known)))
    return;
  std::optional<NeuralDetection> detection;
  if (look.crop && round.can_afford(read_cost)) detection = read(*look.crop, {look.place}, round);
  if (!(detection && detection->is_hand()) && round.can_afford(local_cost + read_cost))
    detection = detect_near(look.place, round);
  if (detection) note(*detection, round);
}

void JointFinder::full_scan(Round& round) {
  constexpr float hand_per_crop = 0.55F;
  if (!round.can_afford(full_scan_cost)) return;
  const cv::Size whole = round.frame.image.size();
  const cv::Size size = full_scan_size(whole);
  if (!frame_detector_ || frame_detector_->size() != size)
    frame_detector_.emplace(palm_graph_, size);
  round.spent += full_scan_cost;
  planner_.note_full_scan();
  const float side =
      std::max<float>(whole.width, static_cast<float>(whole.height) * size.width / size.height);
  for (const auto& [crop, score] :
       frame_detector_->find(round.frame, {centre(bounds_of(whole)), side, 0}, least_palm)) {
    const Box place = square_around(crop.middle, crop.side * hand_per_crop);
    if (lies_in_any(place, round.known) || round.has_looked_at(place)) continue;
    if (score <= clear_palm) {
      examine({Look::Kind::newcomer, score, place}, round);
    } else if (round.can_afford(read_cost)) {
      note(read(crop, {place, score}, round), round);
    } else {
      round.seen.list.push_back({place, score});
    }
  }
}

NeuralDetection JointFinder::detect_near(const Box& place, Round& round) {
  // A small box is a poor guess, and enlarging it further would only blur it.
  constexpr float margin = 30;
  constexpr float context = 1.5F;
  round.spent += local_cost;
  for (const auto& [crop, score] : local_detector_.find(
           round.frame, {centre(place), context * longer_side(place) + margin, 0}, least_palm)) {
    if (length(crop.middle - centre(place)) < (longer_side(place) + margin) / 2)
      return read(crop, {place, score}, round);
  }
  return {place};
}

NeuralDetection JointFinder::read(const UprightSquare& crop, NeuralDetection so_far, Round& round) {
  round.spent += read_cost;
  const auto [skeleton, presence] = reader_.read(round.frame, crop);
  so_far.presence = presence;
  if (so_far.presence > 0.5F) so_far = {skeleton.box(), so_far.palm, so_far.presence, skeleton};
  return so_far;
}

void JointFinder::note(const NeuralDetection& detection, Round& round) {
  if (detection.is_hand()) {
    round.known.push_back(detection.box);
  } else if (detection.palm < clear_palm) {
    planner_.note_refusal(detection.box, *time_);
  }
  round.seen.list.push_back(detection);
}

}  // namespace tangible
