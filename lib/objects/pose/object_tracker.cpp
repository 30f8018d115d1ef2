#include "objects/pose/object_tracker.hpp"

#include "geometry/median.hpp"
#include "objects/pose/network_pose.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_tracks = 64;

constexpr float admitted_merit = 0.62F;
constexpr float doubtful_merit = 0.62F;
/// A track that fits no better than this has probably slipped off its object.
constexpr float astray_merit = 0.55F;
constexpr float sure_score = 0.95F;
constexpr float clearly_better = 0.05F;
/// In grey, the grain of a table fits many outlines, so a new object must fit this much better.
constexpr float grey_margin = 0.2F;
constexpr int reconsidered_per_frame = 2;
constexpr double reconsidering_period = 1.5;

constexpr float admitted_in_view = 0.6F;
constexpr float least_in_view = 0.3F;
/// A moving object that is not seen is reported this much longer, and keeps its id for longer
/// still.
constexpr double coasting_seconds = 0.15;
constexpr double remembered_seconds = 2;
/// What was seen for less than this is forgotten as soon as it is not.
constexpr double fleeting_seconds = 0.3;
/// A resting object that is not seen although nothing covers it is given up after this.
constexpr double uncovered_seconds = 1;
constexpr float covering_share = 0.15F;
constexpr float new_place = 0.05F;

Fit fit_from(const Sighting& sighting, const KnownObject& object, const Camera& camera) {
  Fit fit;
  fit.pose = network_pose(sighting, object, camera);
  fit.support = fit.likeness = sighting.score;
  fit.in_view = 1;
  return fit;
}

Vector3 middle_of(const ObjectTrack& track) { return track.pose() * track.object().shape.middle; }

}  // namespace

ObjectTracker::Answer ObjectTracker::update(const Input& input, const Settings& settings) {
  const bool refit = settings.refine && settings.use_table && learn_table();
  used_table_ = settings.use_table ? table_.plane() : std::nullopt;
  aligner_.look_at(*input.frame, *input.camera, used_table_);
  for (Entry& entry : entries_) follow(entry, input, settings, refit);
  if (used_table_ && settings.refine) reconsider(input);
  for (const auto& candidate : input.candidates->list) consider(candidate, input, settings);
  prune(input);

  Answer answer;
  std::vector<PlacedObject> placed;
  const Rescale to_analysis(input.camera->size, input.analysis);
  for (const Entry& entry : entries_) {
    const ObjectTrack& track = entry.track;
    const bool lost =
        !track.is_seen() && (track.is_moving() || input.time - entry.covered_at > coasting_seconds);
    answer.feedback.lost_one = answer.feedback.lost_one || lost;
    if (track.is_seen()) answer.feedback.places.push_back({to_analysis(entry.box), is_sure(track)});
    const bool given_up = track.is_moving()
                              ? track.unseen_for() > coasting_seconds
                              : lost && input.time - entry.covered_at > uncovered_seconds;
    if (!given_up)
      placed.push_back({&track.object(), track.pose(), entry.id,
                        std::clamp(track.confidence(), 0.0F, 1.0F), track.is_moving()});
  }
  answer.feedback.all_found = std::ranges::all_of(model()->objects, [&](const KnownObject& object) {
    return std::ranges::count(placed, &object, &PlacedObject::object) > 0;
  });
  std::ranges::sort(placed, {}, &PlacedObject::id);
  answer.objects = describe_objects(placed, *input.camera, input.analysis, settings.pointer_reach);
  return answer;
}

bool ObjectTracker::is_sure(const ObjectTrack& track) const {
  return track.fit().merit() >= doubtful_merit && !is_sunk(track);
}

bool ObjectTracker::is_sunk(const ObjectTrack& track) const {
  return used_table_ && track.object().has_mesh() && !track.fit().footing &&
         sinks_into(*used_table_, track.object(), track.pose());
}

void ObjectTracker::follow(Entry& entry, const Input& input, const Settings& settings, bool refit) {
  ObjectTrack& track = entry.track;
  const bool changed = input.change == nullptr ||
                       input.change->share_of(
                           Rescale(input.camera->size, input.analysis)(entry.box)) > covering_share;
  const Pose before = track.pose();
  if (!settings.refine || !track.object().has_mesh()) {
    if (changed || track.is_moving() || !track.is_seen()) {
      follow_by_network(entry, input);
    } else {
      track.pass(input.time);
    }
  } else if (track.is_moving() || track.is_disturbed(*input.frame, *input.camera) || refit) {
    track.align(aligner_, input.time, refit);
  } else {
    track.pass(input.time);
  }
  if (track.is_seen() || (changed && input.change != nullptr)) entry.covered_at = input.time;
  if (track.pose().matrix() != before.matrix())
    entry.box = outline_box(track.object(), track.pose(), *input.camera);
}

void ObjectTracker::follow_by_network(Entry& entry, const Input& input) {
  constexpr float still_share = 0.04F;
  constexpr float still_angle = 12 * degree;
  const KnownObject& object = entry.track.object();
  const Sighting sighting = recogniser_.look_closely(
      *input.frame, entry.box, static_cast<int>(&object - model()->objects.data()));
  if (sighting.score < admitted_merit) return entry.track.take(std::nullopt, 0, input.time);
  const Fit fit = fit_from(sighting, object, *input.camera);
  const float shift = length(sighting.middle - input.camera->project(middle_of(entry.track))) /
                      longer_side(entry.box);
  entry.track.take(
      fit,
      std::max(shift / still_share,
               object.angle_apart(fit.pose.linear(), entry.track.pose().linear()) / still_angle),
      input.time);
}

void ObjectTracker::consider(const ObjectCandidates::Candidate& candidate, const Input& input,
                             const Settings& settings) {
  const KnownObject& object = model()->objects[candidate.object];
  const bool refines = settings.refine && object.has_mesh();
  const Box box = Rescale(input.analysis, input.camera->size)(candidate.box);
  const auto is_it = [&](const Entry& entry) {
    if (!entry.track.is_seen() || (refines && !is_sure(entry.track))) return false;
    if (&entry.track.object() != &object)
      return overlap(entry.box, box) > 0.5F && candidate.score < sure_score;
    return length(centre(entry.box) - centre(box)) < 0.4F * longer_side(entry.box);
  };
  // Most objects exist once, so a second copy needs better evidence.
  const bool is_copy = std::ranges::any_of(entries_, [&](const Entry& entry) {
    return &entry.track.object() == &object && entry.track.is_seen() &&
           entry.track.fit().merit() >= astray_merit && overlap(entry.box, box) < 0.1F;
  });
  if (std::ranges::any_of(entries_, is_it) || (is_copy && candidate.score < sure_score)) return;
  std::vector<Box> known;
  for (const Entry& entry : entries_) {
    if (entry.track.is_seen() && is_sure(entry.track)) known.push_back(entry.box);
  }
  const Sighting sighting = recogniser_.look(*input.frame, box, candidate.object, known);
  Acquired acquired =
      refines ? acquire(object, rough_poses(sighting, object, *input.camera), used_table_, aligner_)
              : Acquired{fit_from(sighting, object, *input.camera), {}};
  if (!refines && !is_plausible(object, acquired.fit.pose, box)) return;
  const bool grey = input.frame->component_count == 1;
  const float wanted = admitted_merit + (is_copy ? clearly_better : 0) + (grey ? grey_margin : 0);
  if (acquired.fit.merit() >= wanted && acquired.fit.in_view >= admitted_in_view)
    admit(object, std::move(acquired), input);
}

/// An object that was found before the table was, or was moved while covered, may have settled in
/// a pose that merely looks right.
void ObjectTracker::reconsider(const Input& input) {
  int allowed = reconsidered_per_frame;
  for (Entry& entry : entries_) {
    ObjectTrack& track = entry.track;
    const Fit& fit = track.fit();
    const bool due = entry.reconsidered_at ? !fit.footing && input.time - *entry.reconsidered_at >
                                                                 reconsidering_period
                                           : true;
    if (!due || !track.stays_put() || !track.object().has_mesh() || !track.is_seen()) continue;
    entry.reconsidered_at = input.time;
    if (fit.footing && rank_of(fit) >= beyond_doubt) continue;
    Acquired acquired = acquire(track.object(), {&track.pose(), 1}, used_table_, aligner_);
    if (rank_of(acquired.fit) > rank_of(track.fit())) {
      track = {track.object(), acquired.fit, std::move(acquired.edges), input.time};
      entry.box = outline_box(track.object(), track.pose(), *input.camera);
      entry.taught_at.reset();
    }
    if (--allowed == 0) break;
  }
}

/// With no mesh to check it, the network takes parts of objects for whole ones that are far away.
bool ObjectTracker::is_plausible(const KnownObject& object, const Pose& pose,
                                 const Box& box) const {
  constexpr float widest_depth_ratio = 1.4F;
  std::vector<float> distances;
  for (const Entry& entry : entries_) {
    if (!entry.track.is_seen()) continue;
    if (entry.box.contains(centre(box)) && containment(entry.box, box) > 0.7F) return false;
    if (entry.track.object().has_size()) distances.push_back(middle_of(entry.track).norm());
  }
  return distances.empty() || !object.has_size() ||
         std::abs(std::log((pose * object.shape.middle).norm() / median(distances))) <
             std::log(widest_depth_ratio);
}

void ObjectTracker::admit(const KnownObject& object, Acquired acquired, const Input& input) {
  const Box box = outline_box(object, acquired.fit.pose, *input.camera);
  const auto is_here = [&](const Entry& entry) {
    const bool same_kind = &entry.track.object() == &object;
    const float gap = length(centre(entry.box) - centre(box));

    return same_kind ? gap < 0.4F * std::max(longer_side(box), longer_side(entry.box))
                     : overlap(entry.box, box) > 0.6F && entry.track.is_seen();
  };
  // Two things cannot be in one place, so the better fit takes it.
  auto known = std::ranges::find_if(entries_, is_here);
  if (known != entries_.end() && known->track.is_seen() &&
      rank_of(acquired.fit) < rank_of(known->track.fit()) + clearly_better / 2)
    return;
  if (known == entries_.end()) {
    known = std::ranges::find_if(entries_, [&](const Entry& entry) {
      const bool missing =
          !entry.track.is_seen() && (entry.track.is_moving() || entry.covered_at < input.time);
      return &entry.track.object() == &object &&
             (missing || entry.track.fit().merit() < astray_merit);
    });
  }
  const bool keeps_id = known != entries_.end() && &known->track.object() == &object;
  const int id = keeps_id ? known->id : next_id_++;
  if (known != entries_.end()) entries_.erase(known);
  if (entries_.size() < max_tracks)
    entries_.push_back({id,
                        {object, acquired.fit, std::move(acquired.edges), input.time},
                        box,
                        input.time,
                        input.time});
}

bool ObjectTracker::learn_table() {
  for (Entry& entry : entries_) {
    const ObjectTrack& track = entry.track;
    // An object that is alone rests in one place only, so its sliding must tell of the table.
    const bool lies = !track.is_moving() || track.fit().footing ||
                      (!table_.plane() && entries_.size() == 1 && entry.taught_at);
    if (!lies || !track.object().has_mesh() || !track.is_seen() ||
        track.fit().merit() < admitted_merit + clearly_better)
      continue;
    if (entry.taught_at && (*entry.taught_at - middle_of(track)).norm() < new_place) continue;
    table_.add(track.object(), track.fit().free_pose);
    entry.taught_at = middle_of(track);
  }
  return table_.update();
}

void ObjectTracker::prune(const Input& input) {
  entries_.remove_if([&](const Entry& entry) {
    const ObjectTrack& track = entry.track;
    const bool left =
        (entry.box & bounds_of(input.camera->size)).area() < least_in_view * entry.box.area();
    const bool astray = !track.is_moving() &&
                        (track.fit().merit() < astray_merit || is_sunk(track)) &&
                        (input.change == nullptr || !input.change->moving);
    const bool fleeting =
        !track.is_seen() && input.time - track.unseen_for() - entry.found_at < fleeting_seconds;
    return left || astray || fleeting ||
           (track.is_moving() ? track.unseen_for() : input.time - entry.covered_at) >
               remembered_seconds;
  });
}

}  // namespace tangible
