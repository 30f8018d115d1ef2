#pragma once

#include <vector>

#include "objects/object_model.hpp"

namespace tangible {

/// The enrolled views of all of a model's objects, with their cells listed by word.
class ViewIndex {
 public:
  struct Neighbour {
    int view;
    int roll;  ///< that makes it look like the view whose neighbour it is
  };
  struct View {
    int object;
    Matrix3 mesh_to_view;
    float pixels_per_metre;
    std::span<const EnrolledViews::Cell> cells;
    std::span<const Descriptor> descriptors;
    std::vector<Neighbour> neighbours;
  };
  struct Entry {
    int view;
    std::uint8_t cell;
    std::uint8_t roll;  ///< from the word to the cell
  };
  struct List {
    std::vector<Entry> entries;
    ByteWeights descriptors;  ///< of the entries, rolled back to the word
  };

  /// The objects must outlive this.
  explicit ViewIndex(std::span<const KnownObject> objects);

  std::vector<View> views;
  std::array<List, ObjectNetworks::word_count> lists;
};

}  // namespace tangible
