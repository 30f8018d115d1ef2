#include "objects/scan/volume.hpp"

#include <unordered_map>

namespace tangible {

Volume::Volume(const Bounds& bounds, float step)
    : step_(step),
      origin_(bounds.min() - Vector3::Constant(step / 2)),
      size_((bounds.sizes() / step).array().ceil().cast<int>() + 2),
      strides_(1, size_.x(), size_.x() * size_.y()),
      values_(size_.prod(), step / 2) {}

float Volume::at(const Vector3& place) const {
  const Cell cell = ((place - origin_) / step_ + Vector3::Constant(0.5F)).cast<int>();
  return values_[index_of(cell.cwiseMax(0).cwiseMin(size_ - Cell::Ones()))];
}

void Volume::smooth() {
  for (const int stride : strides_) {
    const std::vector<float> before = values_;
    update([&](const Vector3&, const float& value) {
      const auto index = &value - values_.data();
      return (before[index - stride] + 2 * value + before[index + stride]) / 4;
    });
  }
}

std::vector<int> Volume::flood(int seed, std::vector<bool>& visited) const {
  std::vector<int> piece{seed};
  visited[seed] = true;
  for (std::size_t next = 0; next < piece.size(); ++next) {
    for (const int stride : strides_) {
      // A step that wraps around a row goes from rim to rim, which are joined anyway.
      for (const int other : {piece[next] - stride, piece[next] + stride}) {
        if (other < 0 || other >= std::ssize(values_) || visited[other] ||
            (values_[other] < 0) != (values_[seed] < 0))
          continue;
        visited[other] = true;
        piece.push_back(other);
      }
    }
  }
  return piece;
}

void Volume::keep_standing_piece() {
  constexpr float highest_foot = 0.01F;
  std::vector<bool> visited(values_.size());
  std::vector<int> largest;
  for (int index = 0; index < std::ssize(values_); ++index) {
    if (visited[index] || values_[index] >= 0) continue;
    std::vector<int> piece = flood(index, visited);
    if (piece.size() > largest.size() && place_of(cell_of(index)).z() < highest_foot)
      std::swap(piece, largest);
    for (const int dropped : piece) values_[dropped] *= -1;
  }
  visited.assign(values_.size(), false);
  flood(0, visited);
  for (std::size_t index = 0; index < values_.size(); ++index) {
    if (!visited[index] && values_[index] >= 0) values_[index] = -step_;
  }
}

Bounds Volume::solid_bounds() const {
  Bounds bounds;
  for (int index = 0; index < std::ssize(values_); ++index) {
    if (values_[index] < 0) bounds.extend(place_of(cell_of(index)));
  }
  return bounds;
}

Vector3 Volume::vertex_in(int index) const {
  Vector3 sum = Vector3::Zero();
  float count = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Cell offset(corner % 2, corner / 2 % 2, corner / 4);
    const int start = index + index_of(offset);
    for (int axis = 0; axis < 3; ++axis) {
      if (offset[axis] == 1) continue;
      const float from = values_[start];
      const float to = values_[start + strides_[axis]];
      if ((from < 0) == (to < 0)) continue;
      sum += offset.cast<float>() + Vector3::Unit(axis) * (from / (from - to));
      ++count;
    }
  }
  return place_of(cell_of(index)) + sum * (step_ / count);
}

/// Surface nets: a vertex in each cube that the surface cuts, and a quad around each cut edge.
Mesh Volume::surface() const {
  Mesh mesh;
  std::unordered_map<int, std::uint32_t> vertices;
  const auto vertex = [&](int cube) {
    const auto [entry, is_new] = vertices.try_emplace(cube, mesh.vertices.size());
    if (is_new) Eigen::Map<Vector3>(mesh.vertices.emplace_back().place.data()) = vertex_in(cube);
    return entry->second;
  };
  for (int index = 0; index + strides_.z() < std::ssize(values_); ++index) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool inside = values_[index] < 0;
      if (inside == (values_[index + strides_[axis]] < 0)) continue;
      const int u = strides_[(axis + (inside ? 1 : 2)) % 3];
      const int v = strides_[(axis + (inside ? 2 : 1)) % 3];
      const std::array quad{vertex(index - u - v), vertex(index - v), vertex(index),
                            vertex(index - u)};
      mesh.triangles.push_back({quad[0], quad[1], quad[2]});
      mesh.triangles.push_back({quad[0], quad[2], quad[3]});
    }
  }
  return mesh;
}

}  // namespace tangible
