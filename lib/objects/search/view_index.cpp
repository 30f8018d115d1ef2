#include "objects/search/view_index.hpp"

#include <numeric>

namespace tangible {
namespace {

constexpr int neighbour_count = 6;
constexpr float furthest_neighbour = 22 * degree;
/// The cells of a view that may call it up. The others only confirm it.
constexpr int listed_cells = 24;

void find_neighbours(std::span<ViewIndex::View> views, int first) {
  std::vector<std::pair<float, int>> nearest(views.size());
  const std::size_t count = std::min<std::size_t>(neighbour_count + 1, views.size());
  for (ViewIndex::View& view : views) {
    for (int other = 0; other < std::ssize(views); ++other)
      nearest[other] = {view.mesh_to_view.row(2).dot(views[other].mesh_to_view.row(2)), other};
    std::ranges::partial_sort(nearest, nearest.begin() + count, std::greater());
    for (const auto& [cosine, other] : std::span(nearest).subspan(1, count - 1)) {
      if (cosine < std::cos(furthest_neighbour)) break;
      const Matrix3 turn = view.mesh_to_view * views[other].mesh_to_view.transpose();
      const float roll = std::atan2(turn(1, 0) - turn(0, 1), turn(0, 0) + turn(1, 1));
      view.neighbours.push_back({first + other, cvRound(roll / Roll::step_angle)});
    }
  }
}

}  // namespace

ViewIndex::ViewIndex(std::span<const KnownObject> objects) {
  for (int object = 0; object < std::ssize(objects); ++object) {
    const EnrolledViews& enrolled = objects[object].views;
    const auto first = static_cast<int>(views.size());
    for (const EnrolledViews::View& view : enrolled.views) {
      const auto cells = std::span(enrolled.cells).subspan(view.first_cell, view.cell_count);
      for (int cell = 0; cell < std::min(view.cell_count, listed_cells); ++cell) {
        for (const Word& word : cells[cell].words)
          lists[word.word].entries.push_back(
              {static_cast<int>(views.size()), static_cast<std::uint8_t>(cell), word.roll});
      }
      views.push_back({object,
                       view.mesh_to_view(),
                       view.pixels_per_metre,
                       cells,
                       std::span(enrolled.descriptors).subspan(view.first_cell, view.cell_count),
                       {}});
    }
    find_neighbours(std::span(views).subspan(first), first);
  }
  for (List& list : lists) {
    list.descriptors = {ObjectNetworks::descriptor_size, static_cast<int>(list.entries.size())};
    for (int column = 0; const Entry& entry : list.entries) {
      const Descriptor upright =
          Roll::of(-entry.roll).apply(views[entry.view].descriptors[entry.cell]);
      std::array<std::int8_t, ObjectNetworks::descriptor_size> weights{};
      std::ranges::transform(upright, weights.begin(), [](int value) {
        return static_cast<std::int8_t>(
            std::clamp(value - 128, -ByteWeights::largest, ByteWeights::largest));
      });
      list.descriptors.set_column(column++, weights,
                                  -128 * std::reduce(weights.begin(), weights.end(), 0));
    }
  }
}

}  // namespace tangible
