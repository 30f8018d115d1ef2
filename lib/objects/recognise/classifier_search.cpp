#include "objects/recognise/classifier_search.hpp"

namespace tangible {
namespace {

/// The first searches cover everything; what one of them misses, the next usually finds.
constexpr int opening_searches = 6;
constexpr double search_period = 0.18;
constexpr double sweep_period = 2;
/// A thing that has just been put down is looked for a little longer.
constexpr double eager_seconds = 0.5;
/// Most of a large model's objects are never there, so the search eases once nothing comes or goes.
constexpr double steady_seconds = 1;
constexpr double dismissal_seconds = 0.5;
constexpr std::size_t max_proposals = 48;
constexpr int looks_at_changes = 5;
constexpr int looks_in_full = 32;
constexpr int looks_in_sweep = 12;
constexpr int least_unexplained_pixels = 25;
constexpr float least_changed_share = 0.05F;
constexpr float least_size = 0.075F;
constexpr float large_proposal = 28;
/// A place that was dismissed for long is looked at again once this much of it changes.
constexpr float reviving_share = 0.3F;

}  // namespace

ClassifierSearch::ClassifierSearch(std::shared_ptr<const ObjectModel> model)
    : recogniser_(std::move(model)), lenient_(recogniser_.model()->classifier->cascade) {
  constexpr float leniency = 3 * ShallowTree::units_per_log_odds;
  for (std::int16_t& floor : lenient_.floors)
    floor = cv::saturate_cast<std::int16_t>(floor - leniency);
}

ObjectCandidates ClassifierSearch::find(const SearchInput& input, const SearchSettings& settings) {
  ObjectCandidates found{recogniser_.model(), {}};
  const Search search = choose_search(input);
  if (search == Search::none) return found;

  schedule_.dismissed.expire(input.time);
  std::erase_if(schedule_.dismissed.list, [&](const Places::Place& place) {
    return place.until > input.time + dismissal_seconds && input.change != nullptr &&
           input.change->moving && input.change->share_of(place.box) > reviving_share;
  });

  const auto is_settled = [&](const Box& proposal) {
    const auto is_at = [&](const Box& box) { return is_same_place(box, proposal); };
    const auto holds = [&](const Box& box) {
      return is_at(box) || (box & proposal).area() > 0.8F * proposal.area();
    };
    const auto is_known = [&](const ObjectFeedback::Place& place) {
      return (place.sure || search == Search::changes) && holds(place.box);
    };
    return std::ranges::any_of(found.list, is_at, &ObjectCandidates::Candidate::box) ||
           (input.last != nullptr && std::ranges::any_of(input.last->places, is_known)) ||
           (search != Search::full && schedule_.dismissed.count_at(proposal) > 0);
  };

  int looks = search == Search::full    ? looks_in_full
              : search == Search::sweep ? looks_in_sweep
                                        : looks_at_changes;
  // A second search that looked at exactly the same squares would make the same mistakes.
  Random random(schedule_.turn);
  for (const Box& proposal : propose(input, search, settings)) {
    if (is_settled(proposal)) continue;
    if (looks-- == 0) break;
    const Box nudged =
        proposal + Point{random.normal(0.04F), random.normal(0.04F)} * proposal.width;
    if (const Recognition recognition = look_at(nudged, input, settings);
        recognition.score > settings.threshold && !is_settled(recognition.box)) {
      found.list.push_back({recognition.object, recognition.score, recognition.box});
    } else if (search != Search::full) {
      schedule_.dismissed.remember(
          proposal, input.time + (search == Search::sweep ? 3 * sweep_period : dismissal_seconds));
    }
  }
  std::ranges::stable_sort(found.list, std::greater(), &ObjectCandidates::Candidate::score);
  return found;
}

Recognition ClassifierSearch::look_at(const Box& proposal, const SearchInput& input,
                                      const SearchSettings& settings) {
  // The working image is much quicker to read, where it has enough detail.
  const FrameView source = settings.scan && proposal.width >= large_proposal
                               ? input.image().levels[0].view()
                               : *input.frame;
  const Rescale to_source(input.analysis, source.size());
  std::vector<Box> known;
  for (std::size_t index = 0; input.last != nullptr && index < input.last->places.size(); ++index) {
    if (input.last->places[index].sure) known.push_back(to_source(input.last->places[index].box));
  }
  Recognition recognition =
      recogniser_.look_closely(source, to_source(proposal), Recogniser::any_object, known);
  recognition.box = Rescale(source.size(), input.analysis)(recognition.box);
  return recognition;
}

ClassifierSearch::Search ClassifierSearch::choose_search(const SearchInput& input) {
  Schedule& schedule = schedule_;
  // With every object found, only a second copy could turn up.
  const bool complete = input.last != nullptr && input.last->all_found && !input.last->lost_one;
  if (input.last == nullptr || schedule.full_searches < (complete ? 1 : opening_searches)) {
    // Behind a queue the tracker answers late, and the opening searches count from then.
    schedule.full_searches = input.last == nullptr ? 1 : schedule.full_searches + 1;
    schedule.searched_at = schedule.swept_at = input.time;
    return Search::full;
  }
  schedule.full_searches = opening_searches;
  if (std::exchange(schedule.known, input.last->places.size()) != input.last->places.size() ||
      input.last->lost_one)
    schedule.steady_since = input.time;
  // A search is less likely to pay once nothing has changed for a while, or all objects are found.
  const bool is_steady = input.time - schedule.steady_since > steady_seconds;
  double slowdown = is_steady ? 2 : 1;
  if (complete) slowdown = 4;
  if (input.time - schedule.searched_at < slowdown * search_period) return Search::none;
  if (has_unexplained_change(input)) schedule.eager_until = input.time + eager_seconds;
  const bool anywhere = input.last->lost_one || input.change == nullptr || input.change->relit;
  if (anywhere || input.time - schedule.swept_at >= slowdown * sweep_period / 2) {
    schedule.searched_at = schedule.swept_at = input.time;
    return Search::sweep;
  }
  if (input.time > schedule.eager_until) return Search::none;
  schedule.searched_at = input.time;
  return Search::changes;
}

bool ClassifierSearch::has_unexplained_change(const SearchInput& input) {
  if (input.change == nullptr || !input.change->moving) return false;
  input.change->mask.copyTo(unexplained_);
  for (const ObjectFeedback::Place& place : input.last->places) {
    const float shadow = 0.6F * longer_side(place.box);
    unexplained_(
        cells_under(box_around(centre(place.box), place.box.size() + cv::Size2f(shadow, shadow)),
                    Change::pixel_side, unexplained_.size())) = 0;
  }
  return cv::countNonZero(unexplained_) >= least_unexplained_pixels;
}

std::vector<Box> ClassifierSearch::propose(const SearchInput& input, Search search,
                                           const SearchSettings& settings) {
  std::vector<Box> proposals;
  if (settings.scan) {
    const float min_side = std::max(static_cast<float>(settings.min_size), least_size) *
                           std::min(input.analysis.width, input.analysis.height);
    std::vector<int> scales = acf::scales_for(input.analysis, min_side);
    const int period = search == Search::full ? 2 : 4;
    constexpr std::array phases{0, 3, 1, 2};
    std::erase_if(scales, [&](int scale) {
      return (scale + acf::scales_per_octave) % period !=
             phases[schedule_.turn % phases.size()] % period;
    });
    ++schedule_.turn;
    std::vector<acf::Detection> detections =
        scanner_.scan(recogniser_.model()->classifier->cascade, input.image(), scales);
    if (search == Search::full &&
        (input.last != nullptr ? !input.last->all_found : schedule_.turn > 1)) {
      // Thin objects fill little of a window and score low. Large windows are few, so this is
      // cheap.
      std::erase_if(scales, [](int scale) { return scale < acf::scales_per_octave / 2; });
      std::ranges::copy(scanner_.scan(lenient_, input.image(), scales),
                        std::back_inserter(detections));
    }
    std::erase_if(detections, [&](const acf::Detection& detection) {
      const auto holds = [&](const ObjectFeedback::Place& place) {
        return place.sure && place.box.contains(centre(detection.box)) &&
               longer_side(detection.box) < 1.5F * longer_side(place.box);
      };
      return input.last != nullptr && std::ranges::any_of(input.last->places, holds);
    });
    // A window's chance grows with its area, or the many small ones would crowd out the large.
    for (acf::Detection& detection : detections)
      detection.sum +=
          cvRound(2 * ShallowTree::units_per_log_odds * std::log(detection.box.area()));
    for (const acf::Detection& detection : acf::suppress(std::move(detections), max_proposals)) {
      if (search != Search::changes || input.change->share_of(detection.box) > least_changed_share)
        proposals.push_back(detection.box);
    }
  }
  if (input.change != nullptr) {
    // A region may well be an arm or a shadow, so they take turns with the cascade's proposals.
    std::ptrdiff_t place = 0;
    for (const Box& region : input.change->regions) {
      place = std::min(place + 4, std::ssize(proposals));
      proposals.insert(proposals.begin() + place, region);
    }
  }
  return proposals;
}

}  // namespace tangible
