#include "objects/search/view_matcher.hpp"

namespace tangible {
namespace {

constexpr int words_per_probe = 3;
constexpr int entries_per_probe = 3;
constexpr float least_calling_evidence = 1;
constexpr int first_cells = 10;
constexpr int finalists = 200;
constexpr int climbers = 16;

void keep_best(std::vector<ViewMatch>& matches, std::size_t count) {
  if (matches.size() <= count) return;
  std::ranges::nth_element(matches, matches.begin() + count, std::greater(), &ViewMatch::score);
  matches.resize(count);
}

Point turned(const std::array<float, 2>& offset, const Roll& roll) {
  return {roll.cosine * offset[0] - roll.sine * offset[1],
          roll.sine * offset[0] + roll.cosine * offset[1]};
}

}  // namespace

const std::vector<ViewMatch>& ViewMatcher::match(const DescriptorMap& map, const cv::Rect& cells) {
  choose_probes(map, cells);
  matches_.clear();
  for (std::size_t word = 0; word < probes_.size(); ++word)
    call_up(index_->lists[word], probes_[word]);
  for (ViewMatch& match : matches_) match.score = score(map, match, first_cells);
  keep_best(matches_, finalists);
  for (ViewMatch& match : matches_) match.score = score(map, match, EnrolledViews::most_cells);
  keep_distinct(climbers);
  for (ViewMatch& match : matches_) climb(map, match);
  keep_distinct(climbers);
  return matches_;
}

void ViewMatcher::choose_probes(const DescriptorMap& map, const cv::Rect& cells) {
  constexpr int bytes = sizeof(Descriptor);
  starts_.clear();
  for (int y = cells.y; y < cells.br().y; ++y) {
    for (int x = cells.x; x < cells.br().x; ++x) {
      starts_.push_back((y * map.grid().width + x) * bytes);
    }
  }
  nearest_words(map.data(), starts_, ObjectNetworks::shipped().picture_words, words_per_probe,
                words_);
  for (std::vector<Probe>& probes : probes_) probes.clear();
  for (std::size_t index = 0; index < words_.size(); ++index) {
    const int cell = starts_[index / words_per_probe] / bytes;
    const cv::Point place(cell % map.grid().width, cell / map.grid().width);
    probes_[words_[index].word].push_back(
        {(Point(place) + Point(0.5F, 0.5F)) * DescriptorMap::cell_side, map.data() + cell,
         words_[index].roll});
  }
}

void ViewMatcher::call_up(const ViewIndex::List& list, std::span<const Probe> probes) {
  if (probes.empty() || list.entries.empty()) return;
  const ObjectNetworks& networks = ObjectNetworks::shipped();
  const auto least_sum =
      static_cast<int>((networks.chance + least_calling_evidence) / networks.unit);
  upright_.clear();
  starts_.clear();
  for (const Probe& probe : probes) {
    starts_.push_back(static_cast<int>(upright_.size() * sizeof(Descriptor)));
    upright_.push_back(Roll::of(-probe.roll).apply(*probe.descriptor));
  }
  const std::size_t width = list.descriptors.columns;
  sums_.resize(std::max(sums_.size(), probes.size() * width));
  multiply({upright_[0].data(), starts_}, list.descriptors, sums_.data());
  for (std::size_t row = 0; row < probes.size(); ++row) {
    const auto sums = std::span(sums_).subspan(row * width, width);
    std::array<int, 16> best{};
    highest_sums(sums, entries_per_probe, best.data());
    for (const int column : std::span(best).first(entries_per_probe)) {
      if (column >= std::ssize(list.entries) || sums[column] < least_sum) continue;
      const ViewIndex::Entry& entry = list.entries[column];
      const int roll = probes[row].roll - entry.roll;
      matches_.push_back(
          {entry.view, roll,
           probes[row].place -
               turned(index_->views[entry.view].cells[entry.cell].offset, Roll::of(roll))});
    }
  }
}

float ViewMatcher::score(const DescriptorMap& map, const ViewMatch& match,
                         std::size_t cells) const {
  const ViewIndex::View& view = index_->views[match.view];
  const Roll& roll = Roll::of(match.roll);
  cells = std::min(cells, view.cells.size());
  std::array<const Descriptor*, EnrolledViews::most_cells> seen;
  for (std::size_t cell = 0; cell < cells; ++cell)
    seen[cell] = map.at(match.middle + turned(view.cells[cell].offset, roll));
  std::array<float, EnrolledViews::most_cells> products;
  match_descriptors(view.descriptors.first(cells), roll, seen.data(), products.data());
  const ObjectNetworks& networks = ObjectNetworks::shipped();
  float sum = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) sum += networks.evidence_of(products[cell]);
  return sum / static_cast<float>(cells);
}

void ViewMatcher::climb(const DescriptorMap& map, ViewMatch& match) const {
  constexpr float shift = 3;
  constexpr int twist = 2;
  for (int round = 0; round < 4; ++round) {
    const float before = match.score;
    const auto attempt = [&](ViewMatch other) {
      other.score = score(map, other, EnrolledViews::most_cells);
      if (other.score > match.score) match = other;
    };
    for (const Point step : {Point(shift, 0), Point(-shift, 0), Point(0, shift), Point(0, -shift)})
      attempt({match.view, match.roll, match.middle + step});
    for (const int step : {twist, -twist}) attempt({match.view, match.roll + step, match.middle});
    const ViewMatch start = match;
    for (const auto [view, roll] : index_->views[start.view].neighbours)
      attempt({view, start.roll + roll, start.middle});
    if (match.score == before) break;
  }
}

void ViewMatcher::keep_distinct(std::size_t count) {
  constexpr float same_place = 16;
  constexpr int most_in_one_place = 5;
  const float same_trace = 1 + 2 * std::cos(22 * degree);
  std::ranges::sort(matches_, std::greater(), &ViewMatch::score);
  std::size_t kept = 0;
  for (std::size_t next = 0; next < matches_.size() && kept < count; ++next) {
    const ViewMatch match = matches_[next];
    const ViewIndex::View& view = index_->views[match.view];
    int rivals = 0;
    const auto is_alike = [&](const ViewMatch& other) {
      const ViewIndex::View& other_view = index_->views[other.view];
      if (other_view.object != view.object || length(other.middle - match.middle) > same_place)
        return false;
      if (++rivals == most_in_one_place) return true;
      const Matrix3 turn = view.mesh_to_view * other_view.mesh_to_view.transpose();
      const Roll& roll = Roll::of(match.roll - other.roll);
      return roll.cosine * (turn(0, 0) + turn(1, 1)) + roll.sine * (turn(0, 1) - turn(1, 0)) +
                 turn(2, 2) >
             same_trace;
    };
    if (std::ranges::none_of(std::span(matches_).first(kept), is_alike)) matches_[kept++] = match;
  }
  matches_.resize(kept);
}

}  // namespace tangible
