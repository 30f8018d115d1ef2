#include "objects/object_finder.hpp"

#include "learn/logistic.hpp"
#include "objects/pose/aligner.hpp"
#include "objects/pose/describe.hpp"
#include "objects/recognise/classifier_search.hpp"
#include "objects/search/view_search.hpp"

namespace tangible {
namespace {

/// A hypothesis with this evidence is right as often as not.
constexpr float even_evidence = 5.5F;
constexpr float odds_per_evidence = 1.3F;
constexpr double standing_seconds = 0.4;

}  // namespace

ObjectFinder::ObjectFinder(std::shared_ptr<const ObjectModel> model)
    : model_(std::move(model)),
      by_views_(std::make_unique<ViewSearch>(model_->objects)),
      by_classifier_(model_->classifier ? std::make_unique<ClassifierSearch>(model_) : nullptr) {}

ObjectFinder::~ObjectFinder() = default;

void ObjectFinder::reset() {
  by_views_->reset();
  if (by_classifier_) by_classifier_->reset();
  recognised_.clear();
}

ObjectCandidates ObjectFinder::find(SearchInput input, const SearchSettings& settings) {
  if (const cv::Size size = input.frame->size(); input.last != nullptr)
    by_views_->set_pixel_aspect(input.last->picture_shape * size.height / size.width);
  if (settings.stills) {
    reset();
    input.last = nullptr;
    input.change = nullptr;
  }
  ObjectCandidates found{model_, {}};
  const bool meshes_suffice = input.last != nullptr && input.last->refines &&
                              std::ranges::all_of(model_->objects, &KnownObject::has_mesh);
  if (by_classifier_ && !meshes_suffice) found = by_classifier_->find(input, settings);
  found.is_still = settings.stills;
  if (input.last != nullptr && !input.last->refines) return found;
  using Scope = SearchPlan::Scope;
  found.hypotheses = by_views_->search(input, static_cast<float>(settings.min_size),
                                       settings.stills ? Scope::whole
                                       : settings.scan ? Scope::spread
                                                       : Scope::changes);
  recognise(input, settings, found);
  return found;
}

/// Lists the likely hypotheses of the objects that the classifier does not know, one for each
/// place.
void ObjectFinder::recognise(const SearchInput& input, const SearchSettings& settings,
                             ObjectCandidates& found) {
  using Candidate = ObjectCandidates::Candidate;
  std::erase_if(recognised_,
                [&](const auto& entry) { return input.time - entry.second > standing_seconds; });
  const Camera camera = Camera::assumed(input.analysis);
  const std::size_t classified = model_->classifier ? model_->classifier->object_count : 0;
  for (const Hypothesis& hypothesis : found.hypotheses) {
    const float score = probability_of(odds_per_evidence * (hypothesis.evidence - even_evidence));
    if (score <= settings.threshold) break;
    if (std::cmp_less(hypothesis.object, classified)) continue;
    const KnownObject& object = model_->objects[hypothesis.object];
    const Box box =
        outline_box(object, pose_from(hypothesis, object, camera, input.analysis), camera);
    const auto is_there = [&](const auto& entry) {
      return containment(entry.first.box, box) > 0.6F;
    };
    if (std::ranges::any_of(recognised_, [&](const auto& entry) {
          return is_there(entry) && entry.first.score > score;
        }))
      continue;
    std::erase_if(recognised_, is_there);
    recognised_.emplace_back(Candidate{hypothesis.object, score, box}, input.time);
  }
  for (const auto& [candidate, time] : recognised_) found.list.push_back(candidate);
  std::ranges::stable_sort(found.list, std::greater(), &Candidate::score);
}

}  // namespace tangible
