#include "objects/scan/atlas.hpp"

#include <map>
#include <utility>

#include "geometry/box.hpp"

namespace tangible {
namespace {

constexpr int padding = 3;

/// Joined triangles that face about the same way, and so lie flat when seen from there.
struct Chart {
  [[nodiscard]] Point flatten(const Vector3& place) const {
    const Vector3 across = facing.unitOrthogonal();
    return {across.dot(place), facing.cross(across).dot(place)};
  }

  Vector3 facing;
  std::vector<int> triangles;
  Box extent{};    ///< in metres
  Point corner{};  ///< in texels
};

std::vector<Chart> charts_of(const Mesh& mesh) {
  const float least_facing = std::cos(60 * degree);
  std::vector<Vector3> normals;
  std::vector<std::vector<int>> around(mesh.vertices.size());
  std::multimap<float, int, std::greater<>> by_area;
  for (int index = 0; index < std::ssize(mesh.triangles); ++index) {
    const auto [a, b, c] = mesh.corners(mesh.triangles[index]);
    const Vector3 normal = (b - a).cross(c - a);
    normals.push_back(normal.norm() > 1e-12F ? normal.normalized() : Vector3::UnitZ());
    by_area.emplace(normal.norm(), index);
    for (const std::uint32_t vertex : mesh.triangles[index]) around[vertex].push_back(index);
  }
  std::vector<Chart> charts;
  std::vector<bool> taken(mesh.triangles.size());
  for (const auto& [area, seed] : by_area) {
    if (taken[seed]) continue;
    taken[seed] = true;
    Chart chart{normals[seed], {seed}};
    std::vector<Point> points;
    for (std::size_t next = 0; next < chart.triangles.size(); ++next) {
      for (const std::uint32_t vertex : mesh.triangles[chart.triangles[next]]) {
        points.push_back(chart.flatten(mesh.vertices[vertex].position()));
        for (const int other : around[vertex]) {
          if (taken[other] || normals[other].dot(chart.facing) < least_facing) continue;
          taken[other] = true;
          chart.triangles.push_back(other);
        }
      }
    }
    chart.extent = bounding_box(points);
    charts.push_back(std::move(chart));
  }
  return charts;
}

/// Lays the charts on shelves, and returns whether they fit.
bool shelve(std::vector<Chart>& charts, float texels_per_metre, int side) {
  Point next;
  float shelf_height = 0;
  for (Chart& chart : charts) {
    const Point size = Point(chart.extent.size()) * texels_per_metre + Point(padding, padding) * 2;
    if (next.x + size.x > side) next = {0, next.y + std::exchange(shelf_height, 0)};
    if (size.x > side || next.y + size.y > side) return false;
    chart.corner = next + Point(padding, padding);
    next.x += size.x;
    shelf_height = std::max(shelf_height, size.y);
  }
  return true;
}

}  // namespace

Mesh unwrapped(const Mesh& mesh, int side) {
  std::vector<Chart> charts = charts_of(mesh);
  std::ranges::stable_sort(charts, std::greater(),
                           [](const Chart& chart) { return chart.extent.height; });
  float texels_per_metre = side / std::max(charts[0].extent.height, 1e-3F);
  while (!shelve(charts, texels_per_metre, side) && texels_per_metre > 1) texels_per_metre *= 0.97F;

  Mesh result{{}, mesh.triangles, {}};
  for (const Chart& chart : charts) {
    std::map<std::uint32_t, std::uint32_t> copies;
    for (const int triangle : chart.triangles) {
      for (std::uint32_t& vertex : result.triangles[triangle]) {
        const auto [copy, is_new] = copies.try_emplace(vertex, result.vertices.size());
        if (is_new) {
          const Point flat = chart.flatten(mesh.vertices[vertex].position()) - chart.extent.tl();
          const Point uv = (chart.corner + flat * texels_per_metre) / side;
          result.vertices.push_back({mesh.vertices[vertex].place, {}, {uv.x, uv.y}, 0});
        }
        vertex = copy->second;
      }
    }
  }
  return result;
}

}  // namespace tangible
