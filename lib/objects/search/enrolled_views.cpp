#include "objects/search/enrolled_views.hpp"

#include <numeric>

#include "objects/view/mesh_image.hpp"

namespace tangible {
namespace {

constexpr int direction_count = 260;
constexpr float least_spacing = 7.5F * degree;
constexpr float distance_in_radii = 8;
constexpr float least_cover = 0.15F;
constexpr int border = 8;

/// Towards the camera. None looks the same as another.
std::vector<Vector3> distinct_directions(const Symmetry& symmetry) {
  std::vector<Vector3> kept;
  for (const Vector3& direction : spread_directions(direction_count)) {
    const auto is_near = [&](const Vector3& other) {
      return symmetry.angle_between_views(direction, other) < least_spacing;
    };
    if (std::ranges::none_of(kept, is_near)) kept.push_back(direction);
  }
  return kept;
}

class Describer {
 public:
  Describer(const Mesh& mesh, const Shape& shape)
      : mesh_(&mesh), shape_(&shape), coloured_(mesh.has_colours()) {}

  void add_view(const Vector3& towards_camera, EnrolledViews& enrolled) {
    const Matrix3 rotation = rotation_between(towards_camera, -Vector3::UnitZ());
    const Pose pose = pose_of(rotation, Vector3::UnitZ() * (distance_in_radii * shape_->radius) -
                                            rotation * shape_->middle);
    const float pixels_per_metre =
        EnrolledViews::span / visible_breadth(*mesh_, *shape_, pose, rasteriser_);
    image_.draw(*mesh_, MeshImage::framing(*shape_, pose, pixels_per_metre, border), coloured_,
                surface_);
    std::erase_if(image_.cells,
                  [](const MeshImage::Cell& cell) { return cell.cover < least_cover; });
    if (image_.cells.empty()) return;
    const std::vector<Descriptor> descriptors = describe();

    std::vector<int> order(descriptors.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int cell) { return squared_length(descriptors[cell]); });
    order.resize(std::min<std::size_t>(order.size(), EnrolledViews::most_cells));
    EnrolledViews::View view{{},
                             pixels_per_metre,
                             static_cast<int>(enrolled.cells.size()),
                             static_cast<int>(order.size())};
    Eigen::Map<Matrix3>(view.rotation.data()) = rotation;
    enrolled.views.push_back(view);
    for (const int cell : order) {
      const Point offset = image_.view.project(image_.cells[cell].point) - image_.view.middle;
      enrolled.cells.push_back({{offset.x, offset.y}, {}});
      enrolled.descriptors.push_back(descriptors[cell]);
    }
  }

 private:
  std::vector<Descriptor> describe() {
    runner_.take_input(image_.pixels.data(), image_.view.size);
    std::vector<cv::Point> places(image_.cells.size());
    std::ranges::transform(image_.cells, places.begin(), &MeshImage::Cell::index);
    runner_.run(places);
    std::vector<Descriptor> descriptors(places.size());
    for (std::size_t cell = 0; cell < places.size(); ++cell) {
      descriptors[cell] = rounded_descriptor(runner_.output(cell));
    }
    return descriptors;
  }

  const Mesh* mesh_;
  const Shape* shape_;
  bool coloured_;
  Rasteriser rasteriser_;
  SurfaceMap surface_;
  MeshImage image_;
  ByteRunner runner_{ObjectNetworks::shipped().view};
};

}  // namespace

EnrolledViews EnrolledViews::of(const Mesh& mesh, const Shape& shape, const Symmetry& symmetry) {
  EnrolledViews enrolled;
  Describer describer(mesh, shape);
  for (const Vector3& direction : distinct_directions(symmetry))
    describer.add_view(direction, enrolled);
  std::vector<int> starts(enrolled.cells.size());
  for (std::size_t cell = 0; cell < starts.size(); ++cell)
    starts[cell] = static_cast<int>(cell * sizeof(Descriptor));
  std::vector<Word> words;
  nearest_words(enrolled.descriptors.data(), starts, ObjectNetworks::shipped().view_words,
                words_per_cell, words);
  for (std::size_t cell = 0; cell < starts.size(); ++cell)
    std::copy_n(&words[cell * words_per_cell], words_per_cell, enrolled.cells[cell].words.begin());
  return enrolled;
}

EnrolledViews EnrolledViews::load(const ModelFile& file, const std::string& prefix) {
  if (!file.has(prefix + "networks") ||
      file.get<std::uint32_t>(prefix + "networks")[0] != ObjectNetworks::shipped().search_checksum)
    return {};
  EnrolledViews enrolled{file.get<View>(prefix + "views"), file.get<Cell>(prefix + "cells"),
                         file.get<Descriptor>(prefix + "descriptors")};
  std::ptrdiff_t next = 0;
  const auto is_sound_view = [&](const View& view) {
    return view.first_cell == std::exchange(next, next + view.cell_count) && view.cell_count > 0 &&
           view.cell_count <= most_cells && view.mesh_to_view().isUnitary(0.01F) &&
           view.pixels_per_metre > 1e-3F && view.pixels_per_metre < 1e9F;
  };
  const auto is_sound_cell = [](const Cell& cell) {
    return std::abs(cell.offset[0]) + std::abs(cell.offset[1]) < 1e3F &&
           std::ranges::max(cell.words, {}, &Word::word).word < ObjectNetworks::word_count;
  };
  file.require(enrolled.views.size() <= 2 * direction_count &&
                   std::ranges::all_of(enrolled.views, is_sound_view) &&
                   next == std::ssize(enrolled.cells) && next == std::ssize(enrolled.descriptors) &&
                   std::ranges::all_of(enrolled.cells, is_sound_cell),
               prefix + "views");
  return enrolled;
}

void EnrolledViews::save(ModelFile& file, const std::string& prefix) const {
  if (views.empty()) return;
  file.put(prefix + "networks", std::vector{ObjectNetworks::shipped().search_checksum});
  file.put(prefix + "views", views);
  file.put(prefix + "cells", cells);
  file.put(prefix + "descriptors", descriptors);
}

}  // namespace tangible
