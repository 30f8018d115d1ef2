#include "objects/search/search_plan.hpp"

#include "objects/search/descriptor_map.hpp"
#include "objects/search/enrolled_views.hpp"

namespace tangible {
namespace {

constexpr float level_ratio = 1.26F;
constexpr float greatest_zoom = 2.2F;
constexpr int tile_cells = 24;
constexpr float longest_level = 2400;

/// Work, as Budget counts it.
constexpr float work_per_cell = 0.0035F;
constexpr float work_per_tile = 0.15F;
constexpr float opening_work = 260;
constexpr float work_after_loss = 30;
constexpr float most_in_frame = 4.5F;
constexpr float most_saved = 20;
constexpr float seeking_per_second = 20;
/// With every object found, only a second copy could turn up.
constexpr float idle_per_second = 4;

/// Priority that a tile gains in a second. It is searched once it has 1.
constexpr float priority_at_rest = 0.1F;
constexpr float priority_at_likely_size = 3;
constexpr float priority_in_change = 4;
constexpr float priority_after_loss = 100;
constexpr int most_halvings = 6;
constexpr float likely_size_gain = 5;
constexpr float telling_change = 0.5F;  ///< of the area of an object that the tile finds

bool is_near(float span, float other, float ratio) {
  return span < other * ratio && other < span * ratio;
}

bool has_likely_size(const SearchPlan::Tile& tile, const ObjectFeedback& last) {
  return std::ranges::any_of(last.likely_spans,
                             [&](float span) { return is_near(span, tile.span, 1.45F); });
}

}  // namespace

SearchPlan::SearchPlan(const Layout& layout, double time)
    : layout_(layout), budget_(opening_work, time), time_(time) {
  const cv::Size2f frame(layout.frame.width * layout.pixel_aspect, layout.frame.height);
  const float short_side = std::min(frame.width, frame.height);
  const float greatest =
      std::min({EnrolledViews::span / (layout.min_size * short_side), greatest_zoom,
                longest_level / std::max(frame.width, frame.height)});
  for (float zoom = EnrolledViews::span / (0.85F * short_side); zoom < greatest * 1.02F;
       zoom *= level_ratio)
    add_tiles(frame * zoom);
}

void SearchPlan::add_tiles(cv::Size2f level) {
  const cv::Size grid = DescriptorMap::grid_for(level);
  const cv::Size counts(cv::divUp(grid.width, tile_cells), cv::divUp(grid.height, tile_cells));
  const Rescale to_analysis(grid, layout_.analysis);
  const auto corner = [&](cv::Point tile) {
    return cv::Point(tile.x * grid.width / counts.width, tile.y * grid.height / counts.height);
  };
  for (int index = 0; index < counts.area(); ++index) {
    const cv::Point tile(index % counts.width, index / counts.width);
    const cv::Rect cells(corner(tile), corner(tile + cv::Point(1, 1)));
    tiles_.push_back({static_cast<int>(levels_.size()), cells, to_analysis(Box(cells)),
                      EnrolledViews::span * layout_.analysis.height / level.height,
                      work_per_tile + work_per_cell * cells.area()});
  }
  levels_.push_back(level);
}

bool SearchPlan::suits(const Layout& layout) const {
  return layout.frame == layout_.frame && layout.min_size == layout_.min_size &&
         is_near(layout.pixel_aspect, layout_.pixel_aspect, 1.04F);
}

std::span<SearchPlan::Tile* const> SearchPlan::choose(double time, const Change* change,
                                                      const ObjectFeedback* last, Scope scope) {
  const ObjectFeedback none;
  const ObjectFeedback& known = last != nullptr ? *last : none;
  add_priority(static_cast<float>(time - std::exchange(time_, time)), change, known, scope);
  budget_.earn(time, known.all_found ? idle_per_second : seeking_per_second, most_saved,
               most_in_frame);
  if (known.all_found) budget_.cut_to(work_per_tile);
  if (known.losses.size() > std::exchange(losses_, known.losses.size()))
    budget_.raise_to(work_after_loss);
  if (last == nullptr) budget_.raise_to(most_in_frame);

  chosen_.clear();
  for (Tile& tile : tiles_) {
    if (scope == Scope::whole || tile.priority >= 1 ||
        (scope == Scope::spread && (!tile.searched || last == nullptr)))
      chosen_.push_back(&tile);
  }
  // Searching each place as often as the root of its chance over its cost finds things soonest.
  std::ranges::stable_sort(chosen_, std::greater(), [&](const Tile* tile) {
    constexpr float unsearched_priority = 1e3;
    return (tile->priority + (tile->searched ? 0 : unsearched_priority)) * tile->span *
           (has_likely_size(*tile, known) ? likely_size_gain : 1);
  });
  std::size_t count = 0;
  for (; count < chosen_.size() && (scope == Scope::whole || budget_.is_left()); ++count) {
    budget_.spend(chosen_[count]->work);
    chosen_[count]->priority = 0;
    chosen_[count]->searched = true;
    ++chosen_[count]->repeats;
  }
  return std::span(chosen_).first(count);
}

void SearchPlan::add_priority(float seconds, const Change* change, const ObjectFeedback& last,
                              Scope scope) {
  const bool anywhere = change == nullptr || change->relit;
  const bool moved = !anywhere && change->moving;
  if (moved) {
    change->mask.copyTo(unexplained_);
    for (const ObjectFeedback::Place& place : last.places) {
      if (place.sure)
        unexplained_(cells_under(place.box, Change::pixel_side, unexplained_.size())) = 0;
    }
  }
  for (Tile& tile : tiles_) {
    float changed = anywhere ? 1 : 0;
    if (const cv::Rect under = cells_under(tile.box, Change::pixel_side, unexplained_.size());
        moved && !under.empty()) {
      const float span = tile.span / Change::pixel_side;
      changed =
          std::min(1.0F, cv::countNonZero(unexplained_(under)) / (telling_change * span * span));
    }
    const auto is_lost_here = [&](const ObjectFeedback::Loss& loss) {
      return is_near(loss.span, tile.span, level_ratio) && !(loss.box & tile.box).empty();
    };
    if (changed > 0) tile.repeats = 0;
    // Another look at the same pixels seldom finds more.
    const float back_off = std::exp2(static_cast<float>(-std::min(tile.repeats, most_halvings)));
    const float at_rest = has_likely_size(tile, last) ? priority_at_likely_size : priority_at_rest;
    tile.priority +=
        seconds *
        ((scope == Scope::changes ? 0 : at_rest * back_off) + priority_in_change * changed +
         (std::ranges::any_of(last.losses, is_lost_here) ? priority_after_loss : 0));
  }
}

}  // namespace tangible
