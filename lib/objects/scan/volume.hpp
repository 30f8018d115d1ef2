#pragma once

#include <vector>

#include "core/parallel.hpp"
#include "geometry/mesh.hpp"

namespace tangible {

/// A solid, as a grid of rough distances to its surface that are negative inside.
class Volume {
 public:
  /// Empty, with a rim of samples around `bounds` that stays so.
  Volume(const Bounds& bounds, float step);

  /// Sets each sample within the rim to `change(place, value)`, on all cores.
  template <class Change>
  void update(const Change& change) {
    parallel_for(size_.z() - 2, [&](int layer) {
      for (Cell cell(0, 1, layer + 1); cell.y() < size_.y() - 1; ++cell.y()) {
        for (cell.x() = 1; cell.x() < size_.x() - 1; ++cell.x())
          values_[index_of(cell)] = change(place_of(cell), values_[index_of(cell)]);
      }
    });
  }
  void smooth();
  /// Leaves only the largest piece that stands on the table, and fills its cavities.
  void keep_standing_piece();

  [[nodiscard]] float step() const { return step_; }
  /// Of the nearest sample.
  [[nodiscard]] float at(const Vector3& place) const;
  /// Of the samples that are inside.
  [[nodiscard]] Bounds solid_bounds() const;
  /// Closed, and facing outwards.
  [[nodiscard]] Mesh surface() const;

 private:
  using Cell = Eigen::Vector3i;

  [[nodiscard]] int index_of(const Cell& cell) const { return cell.dot(strides_); }
  [[nodiscard]] Cell cell_of(int index) const {
    return {index % size_.x(), index / size_.x() % size_.y(), index / strides_.z()};
  }
  [[nodiscard]] Vector3 place_of(const Cell& cell) const {
    return origin_ + cell.cast<float>() * step_;
  }
  /// The samples that are joined to `seed` on its side of the surface. Marks them as visited.
  std::vector<int> flood(int seed, std::vector<bool>& visited) const;
  /// The mean of the places where the surface cuts the edges of the cube that starts there.
  [[nodiscard]] Vector3 vertex_in(int index) const;

  float step_;
  Vector3 origin_;
  Cell size_;
  Cell strides_;
  std::vector<float> values_;
};

}  // namespace tangible
