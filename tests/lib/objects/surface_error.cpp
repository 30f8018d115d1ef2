#include "surface_error.hpp"

#include "core/random.hpp"

namespace tangible::test {
namespace {

float distance_to(const std::array<Vector3, 3>& corners, const Vector3& point) {
  const Vector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
  bool is_over = normal.norm() > 1e-12F;
  float nearest = INFINITY;
  for (int side = 0; side < 3; ++side) {
    const Vector3 edge = corners[(side + 1) % 3] - corners[side];
    const Vector3 offset = point - corners[side];
    is_over = is_over && edge.cross(offset).dot(normal) >= 0;
    const float along = std::clamp(offset.dot(edge) / (edge.squaredNorm() + 1e-20F), 0.0F, 1.0F);
    nearest = std::min(nearest, (offset - edge * along).norm());
  }
  return is_over ? std::abs(normal.normalized().dot(point - corners[0])) : nearest;
}

/// Over points that are spread evenly by area.
float mean_distance(const Mesh& from, const Mesh& to, float table) {
  constexpr int samples = 2000;
  std::vector<float> areas{0};
  for (const Mesh::Triangle& triangle : from.triangles) {
    const auto [a, b, c] = from.corners(triangle);
    const Vector3 normal = (b - a).cross(c - a);
    const bool is_underside =
        normal.normalized().z() < -std::sqrt(0.5F) || (a + b + c).z() / 3 < table + 0.001F;
    areas.push_back(areas.back() + (is_underside ? 0 : normal.norm()));
  }
  std::vector<Bounds> boxes(to.triangles.size());
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    for (const Vector3& corner : to.corners(to.triangles[index])) boxes[index].extend(corner);
  }
  Random random(1);
  float total = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const auto after = std::ranges::upper_bound(areas, areas.back() * (sample + 0.5F) / samples);
    const auto [a, b, c] = from.corners(from.triangles[after - areas.begin() - 1]);
    const float outwards = std::sqrt(random.uniform(0, 1));
    const Vector3 point = a + outwards * (b - a + random.uniform(0, 1) * (c - b));
    float nearest = INFINITY;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      if (boxes[index].squaredExteriorDistance(point) < nearest * nearest)
        nearest = std::min(nearest, distance_to(to.corners(to.triangles[index]), point));
    }
    total += nearest;
  }
  return total / samples;
}

}  // namespace

SurfaceError compare_surfaces(const Mesh& scan, const Mesh& truth) {
  const float table = truth.bounds().min().z();
  return {mean_distance(scan, truth, table), mean_distance(truth, scan, table),
          scan.bounds().sizes().cwiseQuotient(truth.bounds().sizes()) - Vector3::Ones()};
}

}  // namespace tangible::test
