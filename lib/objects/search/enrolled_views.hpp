#pragma once

#include <vector>

#include "geometry/box.hpp"
#include "geometry/mesh.hpp"
#include "learn/model_file.hpp"
#include "objects/search/descriptor.hpp"
#include "objects/symmetry.hpp"

namespace tangible {

/// What a mesh looks like from all sides, as the search needs it. Model files hold these arrays.
struct EnrolledViews {
  /// The square root of the area that the mesh has in a view, in pixels.
  static constexpr float span = 44;
  static constexpr int most_cells = 40;
  static constexpr int words_per_cell = 2;

  struct View {
    [[nodiscard]] Matrix3 mesh_to_view() const { return Matrix3(rotation.data()); }

    std::array<float, 9> rotation;
    float pixels_per_metre;
    int first_cell;
    int cell_count;
  };
  /// The most telling come first in each view.
  struct Cell {
    std::array<float, 2> offset;  ///< in pixels, from the shape's middle
    std::array<Word, words_per_cell> words;
  };

  static EnrolledViews of(const Mesh& mesh, const Shape& shape, const Symmetry& symmetry);
  /// Empty if the file has none, or those of other networks.
  static EnrolledViews load(const ModelFile& file, const std::string& prefix);
  void save(ModelFile& file, const std::string& prefix) const;

  std::vector<View> views;
  std::vector<Cell> cells;
  std::vector<Descriptor> descriptors;  ///< of the cells
};

}  // namespace tangible
