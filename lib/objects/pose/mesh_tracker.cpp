#include "objects/pose/mesh_tracker.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/median.hpp"
#include "learn/logistic.hpp"

namespace tangible {
namespace {

using State = ObjectTrack::State;

/// Work, as Allowance counts it.
constexpr float opening_work = 150;
constexpr float work_per_second = 14;
constexpr float most_saved = 30;
constexpr float most_in_frame = 2;
constexpr float work_for_photo = 250;
constexpr float least_video_evidence = 3;
constexpr float least_photo_evidence = -1;

constexpr float least_in_view = 0.5F;
constexpr float least_shown = 0.5F;
/// In log-odds. Most objects exist once, and one that was just lost is likely to turn up near by.
constexpr float copy_penalty = 3;
constexpr float return_bonus = 1.5F;
/// A video gives chance many more tries than a photo does.
constexpr float still_bonus = 1;
/// Things stand on one surface together, and a chance fit seldom does.
constexpr float table_bonus = 3;
constexpr float rough_table_leniency = 4;
constexpr float fitted_table_leniency = 2;
constexpr float clearly_better = 1;
constexpr float standing_credit = 4;
constexpr float rival_share = 0.65F;
/// Two poses that share this much of what either claims cannot both be right.
constexpr float contested_share = 0.55F;

/// An object that is not seen is reported so much longer, and keeps its id for longer still.
constexpr double coasting_seconds = 0.15;
constexpr double hidden_seconds = 0.9;
constexpr double sought_seconds = 1;
constexpr double remembered_seconds = 4;
/// As long as framediffseg remembers it, which would see no change if it came back.
constexpr double remembered_hidden_seconds = 10;
constexpr float new_place = 0.05F;

const char* describe(State state) {
  constexpr std::array texts{"moves", "rests", "is hidden or gone", "is lost"};
  return texts.at(static_cast<std::size_t>(state));
}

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

/// In log-odds. The judge says whether an object is there. Which way round it is shows in its
/// edges.
float edge_lead(const Acquired& a, const Acquired& b) {
  constexpr float support_weight = 12;
  return a.object == b.object ? support_weight * (a.fit.support - b.outline.best_support) : 0;
}

/// Many things are nearly symmetric, and the search may have offered only the wrong way round.
std::vector<Pose> half_turns_of(const KnownObject& object, const Pose& pose) {
  std::vector<Pose> turns;
  for (int axis = 0; axis < 3; ++axis) {
    const Pose turned = moved_by(twist_of(pose.linear().col(axis) * 180 * degree, Vector3::Zero()),
                                 pose, object.shape.middle);
    if (object.angle_apart(turned.linear(), pose.linear()) > 90 * degree) turns.push_back(turned);
  }
  return turns;
}

bool contest(const Acquired& a, const Acquired& b) {
  return std::max(share_claimed(a, b), share_claimed(b, a)) > contested_share;
}

/// Between two that contest. What explains more of the picture counts for more, or a small object
/// would be seen in a part of a large one.
float lead_of(const Acquired& newcomer, const ObjectTrack& track) {
  constexpr float size_weight = 3;
  const Acquired& known = track.latest();
  // A track that is covered for now keeps some of the credit that it had.
  const float standing = std::min(track.best_log_odds(), known.log_odds + standing_credit);
  return newcomer.log_odds - standing + edge_lead(newcomer, known) +
         size_weight * (share_claimed(known, newcomer) - share_claimed(newcomer, known));
}

}  // namespace

void MeshTracker::update(const TrackerInput& input, bool use_table, TrackerOutput& output) {
  uses_table_ = use_table;
  const bool refit = use_table && learn_table();
  aligner_.look_at(*input.frame, *input.camera, use_table ? table_.plane() : std::nullopt);
  for (Entry& entry : entries_) {
    const State before = entry.track.state();
    entry.track.follow(aligner_, input.time, refit);
    if (entry.track.state() != before)
      output.events.push_back({entry.id, &entry.track.object(), describe(entry.track.state())});
  }
  prune(output);
  check_hypotheses(input, output);
  report(input, output);
}

void MeshTracker::check_hypotheses(const TrackerInput& input, TrackerOutput& output) {
  const ObjectCandidates& candidates = *input.candidates;
  const bool exhaustive = candidates.is_still;
  queue_.add(candidates.hypotheses, candidates.model->objects, *input.camera, input.analysis,
             input.time);
  if (!allowance_) allowance_.emplace(exhaustive ? work_for_photo : opening_work, input.time);
  allowance_->earn(input.time, work_per_second, most_saved,
                   exhaustive ? work_for_photo : most_in_frame);
  check_waiting(input, output);
  if (!exhaustive) return;

  // A photo has no later frames, in which what was found would help to find the rest.
  std::vector<Hypothesis> standing;
  std::ranges::copy_if(
      candidates.hypotheses, std::back_inserter(standing), [&](const Hypothesis& hypothesis) {
        const KnownObject& object = candidates.model->objects[hypothesis.object];
        return credit_for_standing(object,
                                   pose_from(hypothesis, object, *input.camera, input.analysis),
                                   rough_table_leniency) > 0;
      });
  queue_ = {};
  queue_.add(standing, candidates.model->objects, *input.camera, input.analysis, input.time);
  allowance_.emplace(work_for_photo, input.time).earn(input.time, 0, 0, work_for_photo);
  check_waiting(input, output);
}

void MeshTracker::check_waiting(const TrackerInput& input, TrackerOutput& output) {
  const bool exhaustive = input.candidates->is_still;
  aligner_.take_work();
  while (allowance_->is_left()) {
    const std::optional<RoughPose> rough =
        queue_.take(exhaustive ? least_photo_evidence : least_video_evidence);
    if (!rough) break;
    if (is_explained(*rough)) continue;
    const KnownObject& object = *rough->object;
    const auto try_from = [&](const Pose& pose, float breadth) {
      Acquired tried = acquire(object, pose, {.breadth = breadth}, aligner_,
                               credit_for_standing(object, pose, rough_table_leniency));
      tried.log_odds += credit_for_standing(object, tried.fit.free_pose, fitted_table_leniency);
      return tried;
    };
    Acquired acquired = try_from(rough->pose, rough->breadth);
    if (!objection_to(acquired, exhaustive)) {
      for (const Pose& turned : half_turns_of(object, acquired.fit.estimate.pose)) {
        Acquired other = try_from(turned, 0);
        if (other.log_odds - acquired.log_odds + edge_lead(other, acquired) > 0)
          acquired = std::move(other);
      }
    }
    allowance_->spend(aligner_.take_work());
    if (const auto reason = objection_to(acquired, exhaustive)) {
      output.refusals.push_back({object.label,
                                 outline_box(object, acquired.fit.estimate.pose, *input.camera),
                                 probability_of(acquired.log_odds), *reason});
    } else {
      admit(std::move(acquired), input.time, output);
    }
  }
}

/// In log-odds: whether it lies on the table, or on the plane that another kind of object stands
/// upright on.
float MeshTracker::credit_for_standing(const KnownObject& object, const Pose& pose,
                                       float leniency) const {
  const auto lies_on = [&](const TablePlane& plane) {
    return plane.camera_height > 0 && footing_near(plane, object, pose, {}, leniency);
  };
  const auto stands_beside = [&](const Entry& entry) {
    const ObjectTrack& track = entry.track;
    return &track.object() != &object && track.state() == State::resting && track.is_sure() &&
           lies_on(plane_under(track.object(), track.pose(), track.object().shape.rests[0]));
  };
  const bool stands = table_.plane() && table_.plane()->witnesses > 1
                          ? lies_on(*table_.plane())
                          : std::ranges::any_of(entries_, stands_beside);
  return uses_table_ && stands ? table_bonus : 0;
}

/// Whether it is a track, or is far weaker than a track of its kind or in its place.
bool MeshTracker::is_explained(const RoughPose& rough) const {
  const Vector3 middle = rough.pose * rough.object->shape.middle;
  const Point place = aligner_.comparer().camera().project(middle);
  const float span = rough.breadth * aligner_.comparer().camera().pixels_per_metre(middle);
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    const Acquired& known = entry.track.latest();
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

std::optional<Refusal::Reason> MeshTracker::objection_to(const Acquired& acquired,
                                                         bool is_still) const {
  float prior = 0;
  bool beaten = false;
  const Vector3 middle = acquired.fit.estimate.pose * acquired.object->shape.middle;
  for (const auto& [id, track, taught_at] : entries_) {
    const bool same_kind = &track.object() == acquired.object;
    const float lead = lead_of(acquired, track);
    if (track.is_seen() && contest(acquired, track.latest())) {
      beaten = beaten || lead < clearly_better;
    } else if (same_kind && track.is_sure() && lead < 0) {
      prior = -copy_penalty;
    } else if (same_kind && !track.is_seen() && prior == 0 &&
               (middle - middle_of(track)).norm() < 3 * track.object().shape.radius) {
      prior = return_bonus;
    }
  }
  if (acquired.log_odds + prior + (is_still ? still_bonus : 0) < least_log_odds_to_find)
    return Refusal::Reason::unlike;
  if (acquired.fit.in_view < least_in_view ||
      share_shown(*acquired.object, acquired.fit.estimate.pose) < least_shown)
    return Refusal::Reason::too_little_seen;
  if (beaten) return Refusal::Reason::beaten;
  if (entries_.size() >= TrackerOutput::max_tracks) return Refusal::Reason::too_many;
  return std::nullopt;
}

void MeshTracker::admit(Acquired acquired, double time, TrackerOutput& output) {
  const KnownObject& object = *acquired.object;
  Pose& pose = acquired.fit.estimate.pose;
  // It takes over from a track of its kind that it beats, that is unseen, or that would not pass as
  // a second copy; of several, from the nearest.
  const auto gives_way = [&](const ObjectTrack& track) {
    return &track.object() == &object &&
           (!track.is_seen() || contest(acquired, track.latest()) ||
            (track.best_log_odds() < least_log_odds_to_find + copy_penalty &&
             track.best_log_odds() < acquired.log_odds));
  };
  const auto gap = [&](const Entry& entry) {
    return gives_way(entry.track) ? (middle_of(entry.track) - pose * object.shape.middle).norm()
                                  : INFINITY;
  };
  const auto earlier = std::ranges::min_element(entries_, {}, gap);
  const bool returns = earlier != entries_.end() && gives_way(earlier->track);
  const int id = returns ? earlier->id : output.next_id++;
  // Of the poses that look the same, it gets the one nearest to its last, or else to upright.
  const Matrix3 upright = rotation_between(object.shape.rests[0].up, Vector3(0, -1, -1));
  const Pose equal = object.symmetry.nearest_equal(
      pose, returns ? Matrix3(earlier->track.pose().linear()) : upright);
  acquired.fit.free_pose = acquired.fit.free_pose * pose.inverse() * equal;
  pose = equal;
  if (returns) entries_.erase(earlier);
  entries_.remove_if([&](const Entry& entry) {
    const bool beaten = entry.track.is_seen() && contest(acquired, entry.track.latest());
    if (beaten)
      output.events.push_back(
          {entry.id, &entry.track.object(), "ends: another pose fits there better"});
    return beaten;
  });
  output.events.push_back({id, &object, returns ? "is found again" : "is found"});
  entries_.push_back({id, {std::move(acquired), time}});
}

void MeshTracker::prune(TrackerOutput& output) {
  entries_.remove_if([&](const Entry& entry) {
    const ObjectTrack& track = entry.track;
    const auto is_on_it = [&](const Entry& other) {
      return other.id < entry.id && &other.track.object() == &track.object() &&
             other.track.is_seen() && track.is_seen() &&
             (middle_of(other.track) - middle_of(track)).norm() <
                 0.5F * track.object().shape.breadth;
    };
    const double remembered =
        track.state() == State::hidden ? remembered_hidden_seconds : remembered_seconds;
    const char* why = track.has_left()                  ? "ends: it has left the picture"
                      : track.unseen_for() > remembered ? "ends: it has not been seen for long"
                      : std::ranges::any_of(entries_, is_on_it) ? "ends: it is a double"
                                                                : nullptr;
    if (why != nullptr) output.events.push_back({entry.id, &track.object(), why});
    return why != nullptr;
  });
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
  for (const auto& [id, track, taught_at] : entries_) {
    const Box box = to_analysis(outline_box(track.object(), track.pose(), camera));
    const float scale =
        scales.emplace_back(to_analysis.down * camera.pixels_per_metre(middle_of(track)));
    if (track.is_seen()) output.feedback.places.push_back({box, track.is_sure()});
    if (!track.is_seen() && track.unseen_for() < sought_seconds)
      output.feedback.losses.push_back({box, scale * track.latest().rendering.breadth});
    if (track.unseen_for() <= (track.state() == State::hidden ? hidden_seconds : coasting_seconds))
      output.placed.push_back({&track.object(), track.pose(), id, track.probability(),
                               track.state() == State::moving || track.state() == State::lost});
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
