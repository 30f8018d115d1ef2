#include "objects/pose/mesh_tracker.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/median.hpp"
#include "learn/logistic.hpp"
#include "objects/pose/rival_turns.hpp"

namespace tangible {
namespace {

using State = TrackLife::State;

/// Work, as Budget counts it.
constexpr float opening_work = 150;
constexpr float work_per_second = 14;
constexpr float most_saved = 30;
constexpr float most_in_frame = 2;
constexpr float work_for_photo = 250;
constexpr float work_on_table = 600;
constexpr float least_video_evidence = 3;
constexpr float least_photo_evidence = -1;

constexpr float least_in_view = 0.5F;
constexpr float least_shown = 0.5F;
/// In log-odds. Most objects exist once.
constexpr float copy_penalty = 3;
/// A video gives chance many more tries than a photo does.
constexpr float still_bonus = 1;
/// Things stand on one surface together, and a chance fit seldom does.
constexpr float table_bonus = 3;
/// Such a hypothesis is also given up later.
constexpr float rough_table_credit = 5;
constexpr float rough_table_leniency = 5.5F;
constexpr float fitted_table_leniency = 2;
/// A photo has time to judge the poses between these log-odds again.
constexpr float least_doubtful = -3;
constexpr float most_doubtful = 5;
constexpr float clearly_better = 1;
/// A pose gives way to a turn of itself on half that.
constexpr float turn_gain = 2;
constexpr float rival_share = 0.65F;
/// Two poses that share this much of what either claims cannot both be right.
constexpr float contested_share = 0.55F;

constexpr double sought_seconds = 1;
constexpr float new_place = 0.05F;

Vector3 middle_of(const ObjectTrack& track) { return track.pose() * track.object().shape.middle; }

/// The area of its outline in a pose, over its usual one. Seen end on, a pen is a disc like any
/// other.
float share_shown(const KnownObject& object, const Pose& pose) {
  const auto area_from = [&](const Vector3& direction) {
    const Matrix3 rotation = rotation_between(direction, Vector3::UnitZ());
    std::vector<Point> points;
    points.reserve(object.shape.extremes.size());
    for (const Vector3& extreme : object.shape.extremes)
      points.emplace_back(rotation.row(0).dot(extreme), rotation.row(1).dot(extreme));
    std::vector<Point> hull;
    cv::convexHull(points, hull);
    return cv::contourArea(hull);
  };
  const std::vector<Vector3> directions = spread_directions(10);
  double sum = 0;
  for (const Vector3& direction : directions) sum += area_from(direction);
  return static_cast<float>(area_from(viewpoint_of(pose, object.shape.middle)) *
                            std::ssize(directions) / sum);
}

/// Moves it along its line of sight and tilts it, as the search knows those worst.
Pose laid_down(const KnownObject& object, const Pose& pose, const Contact& contact) {
  const Vector3 middle = pose * object.shape.middle;
  const TablePlane& table = contact.table;
  const Matrix3 rotation =
      rotation_between(pose.linear() * contact.rest.up, table.normal) * pose.linear();
  constexpr float most_change = 1.2F;
  const float farther =
      std::clamp((contact.rest.height - table.camera_height) / table.normal.dot(middle),
                 1 / most_change, most_change);
  return pose_of(rotation, middle * farther - rotation * object.shape.middle);
}

bool contest(const ScoredPose& a, const ScoredPose& b) {
  return std::max(share_claimed(a, b), share_claimed(b, a)) > contested_share;
}

/// Between two that contest. What explains more of the picture counts for more, or a small object
/// would be seen in a part of a large one.
float lead_of(const ScoredPose& newcomer, const ObjectTrack& track) {
  constexpr float size_weight = 3;
  const ScoredPose& known = track.latest();
  if (track.is_sure() && is_turn_of(newcomer, known) && contest(newcomer, known))
    return turn_gain * lead_between_turns(newcomer, known);
  return newcomer.log_odds - known.log_odds +
         size_weight * (share_claimed(known, newcomer) - share_claimed(newcomer, known));
}

}  // namespace

void MeshTracker::update(const TrackerInput& input, bool use_table, TrackerOutput& output) {
  uses_table_ = use_table;
  const bool refit = use_table && learn_table();
  aligner_.look_at(*input.frame, *input.camera, use_table ? table_.plane() : std::nullopt);
  for (Entry& entry : entries_) entry.track.follow(aligner_, input.time, refit);
  prune();
  check_hypotheses(input, output);
  check_turns(input, output);
  report(input, output);
}

void MeshTracker::check_hypotheses(const TrackerInput& input, TrackerOutput& output) {
  const ObjectCandidates& candidates = *input.candidates;
  const bool exhaustive = candidates.is_still;
  queue_.add(candidates.hypotheses, candidates.model->objects, *input.camera, input.analysis,
             input.time);
  if (!budget_) budget_.emplace(exhaustive ? work_for_photo : opening_work, input.time);
  budget_->earn(input.time, work_per_second, most_saved,
                exhaustive ? work_for_photo : most_in_frame);
  check_waiting(input, output);
  if (!exhaustive) return;

  // A photo has no later frames, in which what was found would help to find the rest.
  std::vector<Hypothesis> standing;
  std::ranges::copy_if(
      candidates.hypotheses, std::back_inserter(standing), [&](const Hypothesis& hypothesis) {
        const KnownObject& object = candidates.model->objects[hypothesis.object];
        return contact_under(object, pose_from(hypothesis, object, *input.camera, input.analysis),
                             rough_table_leniency)
            .has_value();
      });
  queue_ = {};
  queue_.add(standing, candidates.model->objects, *input.camera, input.analysis, input.time);
  budget_.emplace(work_on_table, input.time).earn(input.time, 0, 0, work_on_table);
  check_waiting(input, output);
}

void MeshTracker::check_waiting(const TrackerInput& input, TrackerOutput& output) {
  const bool exhaustive = input.candidates->is_still;
  aligner_.take_work();
  while (budget_->is_left()) {
    const std::optional<PoseHypothesis> rough =
        queue_.take(exhaustive ? least_photo_evidence : least_video_evidence);
    if (!rough) break;
    if (!is_explained(*rough)) check(*rough->object, rough->pose, rough->breadth, input, output);
    budget_->spend(aligner_.take_work());
  }
}

/// One object is compared with one of its turns in each frame, or all with all in a photo.
void MeshTracker::check_turns(const TrackerInput& input, TrackerOutput& output) {
  int checks_left = 200;  // two turns could beat each other for ever
  do {
    const auto entry = std::ranges::find_if(entries_, [](const Entry& each) {
      return !each.untried_turns.empty() && each.track.is_sure();
    });
    if (entry == entries_.end()) return;
    const Pose turned = entry->track.pose() * entry->untried_turns.back();
    entry->untried_turns.pop_back();
    check(entry->track.object(), turned, 0, input, output);
  } while (input.candidates->is_still && --checks_left > 0);
}

void MeshTracker::check(const KnownObject& object, const Pose& rough, float breadth,
                        const TrackerInput& input, TrackerOutput& output) {
  const bool is_still = input.candidates->is_still;
  const auto try_from = [&](const Pose& pose, float its_breadth) {
    const std::optional<Contact> contact = contact_under(object, pose, rough_table_leniency);
    ScoredPose tried =
        acquire(object, contact ? laid_down(object, pose, *contact) : pose,
                {.breadth = its_breadth}, aligner_, contact ? rough_table_credit : 0);
    if (is_still && tried.log_odds > least_doubtful && tried.log_odds < most_doubtful)
      judge_again(tried, aligner_);
    if (contact_under(object, tried.fit.free_pose, fitted_table_leniency))
      tried.log_odds += table_bonus;
    return tried;
  };
  ScoredPose scored = try_from(rough, breadth);
  if (!objection_to(scored, is_still)) {
    const Pose found = scored.fit.estimate.pose;
    for (const Pose& turn : half_turns_of(object)) {
      ScoredPose other = try_from(found * turn, 0);
      if (turn_gain * lead_between_turns(other, scored) > clearly_better) scored = std::move(other);
    }
  }
  if (const auto reason = objection_to(scored, is_still)) {
    output.refusals.push_back({object.label,
                               outline_box(object, scored.fit.estimate.pose, *input.camera),
                               probability_of(scored.log_odds), *reason});
  } else {
    admit(std::move(scored), input.time, output);
  }
}

/// With the table, or with the plane that another kind of object stands upright on.
std::optional<Contact> MeshTracker::contact_under(const KnownObject& object, const Pose& pose,
                                                  float leniency) const {
  if (!uses_table_) return std::nullopt;
  const auto contact_with = [&](const TablePlane& plane) {
    return plane.camera_height > 0 ? contact_near(plane, object, pose, {}, leniency) : std::nullopt;
  };
  if (table_.plane() && table_.plane()->object_kinds > 1) return contact_with(*table_.plane());
  for (const Entry& entry : entries_) {
    const ObjectTrack& track = entry.track;
    if (&track.object() == &object || track.life().state() != State::resting || !track.is_sure())
      continue;
    const Shape::Rest& upright = track.object().shape.rests[0];
    if (auto contact = contact_with(plane_under(track.object(), track.pose(), upright)))
      return contact;
  }
  return std::nullopt;
}

/// Whether it is a track, or is far weaker than a track of its kind or in its place.
bool MeshTracker::is_explained(const PoseHypothesis& rough) const {
  const Vector3 middle = rough.pose * rough.object->shape.middle;
  const Point place = aligner_.comparer().camera().project(middle);
  const float span = rough.breadth * aligner_.comparer().camera().pixels_per_metre(middle);
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    const ScoredPose& known = entry.track.latest();
    if (!entry.track.is_seen()) return false;
    if (rough.is_near(*known.object, entry.track.pose())) return true;
    const bool is_weaker =
        entry.track.is_sure() &&
        rough.evidence < rival_share * known.evidence.features[Evidence::search_match];
    const auto is_on = [&](Point cell) { return length(cell - place) < known.cell_side; };
    return is_weaker && (rough.object == known.object ||
                         (span < 1.5F * known.cell_side * std::sqrt(known.claimed.size()) &&
                          std::ranges::any_of(known.claimed, is_on)));
  });
}

std::optional<Refusal::Reason> MeshTracker::objection_to(const ScoredPose& scored,
                                                         bool is_still) const {
  float prior = 0;
  bool beaten = false;
  for (const auto& [track, untried_turns, taught_at] : entries_) {
    const bool same_kind = &track.object() == scored.object;
    const float lead = lead_of(scored, track);
    if (track.is_seen() && contest(scored, track.latest())) {
      beaten = beaten || lead < clearly_better;
    } else if (same_kind && track.is_sure() && lead < 0) {
      prior = -copy_penalty;
    }
  }
  if (scored.log_odds + prior + (is_still ? still_bonus : 0) < least_log_odds_to_find)
    return Refusal::Reason::unlike;
  if (scored.fit.in_view < least_in_view ||
      share_shown(*scored.object, scored.fit.estimate.pose) < least_shown)
    return Refusal::Reason::too_little_seen;
  if (beaten) return Refusal::Reason::beaten;
  if (entries_.size() >= TrackerOutput::max_tracks) return Refusal::Reason::too_many;
  return std::nullopt;
}

void MeshTracker::admit(ScoredPose scored, double time, TrackerOutput& output) {
  const KnownObject& object = *scored.object;
  Pose& pose = scored.fit.estimate.pose;
  // It takes over from a track of its kind that it beats, that is unseen, or that would not pass as
  // a second copy; of several, from the nearest.
  const auto gives_way = [&](const ObjectTrack& track) {
    return &track.object() == &object &&
           (!track.is_seen() || contest(scored, track.latest()) ||
            (track.best_log_odds() < least_log_odds_to_find + copy_penalty &&
             track.best_log_odds() < scored.log_odds));
  };
  const auto gap = [&](const Entry& entry) {
    return gives_way(entry.track) ? (middle_of(entry.track) - pose * object.shape.middle).norm()
                                  : INFINITY;
  };
  const auto earlier = std::ranges::min_element(entries_, {}, gap);
  const bool returns = earlier != entries_.end() && gives_way(earlier->track);
  const int id = returns ? earlier->track.life().id() : output.next_id++;
  // Of the poses that look the same, it gets the one nearest to its last, or else to upright.
  const Matrix3 upright = rotation_between(object.shape.rests[0].up, Vector3(0, -1, -1));
  const Pose equal = object.symmetry.nearest_equal(
      pose, returns ? Matrix3(earlier->track.pose().linear()) : upright);
  scored.fit.free_pose = scored.fit.free_pose * pose.inverse() * equal;
  pose = equal;
  if (returns) entries_.erase(earlier);
  for (auto& [track, untried_turns, taught_at] : entries_) {
    if (track.is_seen() && contest(scored, track.latest()))
      track.end("another pose fits there better");
  }
  const char* cause = returns ? "it fits again, and keeps its id" : "its mesh fits the picture";
  entries_.push_back({{std::move(scored), id, time, cause}, part_turns_of(object)});
  entries_.remove_if([](const Entry& entry) { return entry.track.life().has_ended(); });
}

void MeshTracker::prune() {
  for (Entry& entry : entries_) {
    const ObjectTrack& track = entry.track;
    const auto is_on_it = [&](const Entry& other) {
      return other.track.life().id() < track.life().id() &&
             &other.track.object() == &track.object() && other.track.is_seen() && track.is_seen() &&
             (middle_of(other.track) - middle_of(track)).norm() <
                 0.5F * track.object().shape.breadth;
    };
    if (std::ranges::any_of(entries_, is_on_it)) entry.track.end("it is a double");
  }
  entries_.remove_if([](const Entry& entry) { return entry.track.life().has_ended(); });
}

bool MeshTracker::learn_table() {
  for (Entry& entry : entries_) {
    const ObjectTrack& track = entry.track;
    // An object that is alone rests in one place only, so its sliding must tell of the table.
    const bool lies =
        track.is_settled() || (entries_.size() == 1 && entry.taught_at && !table_.plane());
    if (!lies || !track.is_sure()) continue;
    if (entry.taught_at && (*entry.taught_at - middle_of(track)).norm() < new_place) continue;
    table_.add(track.object(), track.latest().fit.free_pose);
    entry.taught_at = middle_of(track);
  }
  return table_.update();
}

void MeshTracker::report(const TrackerInput& input, TrackerOutput& output) const {
  const Camera& camera = *input.camera;
  const Rescale to_analysis(camera.size, input.analysis);
  std::vector<float> scales;
  for (const auto& [track, untried_turns, taught_at] : entries_) {
    const Box box = to_analysis(outline_box(track.object(), track.pose(), camera));
    const float scale =
        scales.emplace_back(to_analysis.down * camera.pixels_per_metre(middle_of(track)));
    if (track.is_seen()) output.feedback.places.push_back({box, track.is_sure()});
    const TrackLife& life = track.life();
    if (!track.is_seen() && life.unseen_for() < sought_seconds)
      output.feedback.losses.push_back({box, scale * track.latest().rendering.breadth});
    if (life.is_reported())
      output.placed.push_back(
          {&track.object(), track.pose(), life.id(), track.probability(), !life.is_at_rest()});
  }
  if (scales.empty()) return;
  const float scale = median(scales);
  for (const KnownObject& object : input.candidates->model->objects) {
    if (object.has_mesh() && std::ranges::count(output.placed, &object, &PlacedObject::object) == 0)
      output.feedback.likely_spans.push_back(
          scale * std::max(object.shape.breadth, least_breadth(object.shape)));
  }
}

}  // namespace tangible
