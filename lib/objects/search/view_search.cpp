#include "objects/search/view_search.hpp"

namespace tangible {
namespace {

constexpr float least_hypothesis_evidence = -0.5F;

/// The frame, or the smallest working image that has the detail for a map.
FrameView source_for(const DescriptorMap& map, const SearchInput& input) {
  constexpr float oversampling = 1.5F;
  const auto has_detail = [&](cv::Size size) {
    return size.height >= oversampling * map.size().height;
  };
  if (!has_detail(input.analysis)) return *input.frame;
  const auto& levels = input.image().levels;
  return std::ranges::find_if(levels.rbegin(), levels.rend(), has_detail, &ColourPlanes::size)
      ->view();
}

}  // namespace

std::vector<Hypothesis> ViewSearch::search(const SearchInput& input, float min_size,
                                           SearchPlan::Scope scope) {
  if (index_.views.empty()) return {};
  const SearchPlan::Layout layout{
      input.frame->size(), input.analysis,
      pixel_aspect_ > 0 ? pixel_aspect_ : static_cast<float>(input.frame->pixel_aspect), min_size};
  if (!plan_ || !plan_->suits(layout)) {
    plan_.emplace(layout, input.time);
    maps_ = std::vector<DescriptorMap>(plan_->levels().begin(), plan_->levels().end());
  }
  const auto tiles =
      plan_->choose(input.time, input.change, input.last_is_old ? nullptr : input.last, scope);
  if (tiles.empty()) return {};

  const Exposure exposure = Exposure::of(*input.frame, samples_);
  for (const SearchPlan::Tile* tile : tiles)
    describer_.describe(source_for(maps_[tile->level], input), exposure, tile->cells,
                        maps_[tile->level]);
  std::vector<Hypothesis> found;
  for (const SearchPlan::Tile* tile : tiles) add_hypotheses(*tile, input.analysis, found);
  std::ranges::stable_sort(found, std::greater(), &Hypothesis::evidence);
  return found;
}

void ViewSearch::add_hypotheses(const SearchPlan::Tile& tile, cv::Size analysis,
                                std::vector<Hypothesis>& found) {
  const DescriptorMap& map = maps_[tile.level];
  const Point scale(analysis.width / map.size().width, analysis.height / map.size().height);
  for (const ViewMatch& match : matcher_.match(map, tile.cells)) {
    if (match.score < least_hypothesis_evidence) break;
    const ViewIndex::View& view = index_.views[match.view];
    found.push_back(
        {view.object,
         match.score,
         {match.middle.x * scale.x, match.middle.y * scale.y},
         view.pixels_per_metre * scale.y,
         EnrolledViews::span / view.pixels_per_metre,
         rotation_by(Vector3::UnitZ() * (match.roll * Roll::step_angle)) * view.mesh_to_view});
  }
}

}  // namespace tangible
