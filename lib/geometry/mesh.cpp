#include "geometry/mesh.hpp"

#include <set>

namespace tangible {
namespace {

/// The slope on which the object would topple when it stands on its lowest points, or 0.
float steadiness(const Shape& shape, const Vector3& mass, const Vector3& up) {
  constexpr float sole_share = 0.05F;  // of the radius
  constexpr int headings = 12;
  const float height = shape.height_along(up) + up.dot(mass - shape.middle);
  float narrowest = INFINITY;
  for (int heading = 0; heading < headings; ++heading) {
    const Vector3 outwards =
        rotation_by(up * (heading * 360 * degree / headings)) * up.unitOrthogonal();
    float reach = 0;
    for (const Vector3& point : shape.extremes) {
      if (up.dot(mass - point) >= height - sole_share * shape.radius)
        reach = std::max(reach, outwards.dot(point - mass));
    }
    narrowest = std::min(narrowest, reach);
  }
  return narrowest / std::max(height, 1e-6F);
}

/// The docs ask for Z up, so Y must be the steadier by a margin.
float y_up_chance_of(const Shape& shape, const Vector3& mass) {
  const float y = steadiness(shape, mass, Vector3::UnitY());
  const float z = 1.3F * steadiness(shape, mass, Vector3::UnitZ()) + 0.03F;
  return y * y / (y * y + z * z);
}

/// Lets the object topple from `up` until its centre of mass can sink no further.
Vector3 settle(const Shape& shape, const Vector3& mass, Vector3 up) {
  const auto height = [&](const Vector3& direction) {
    return shape.height_along(direction) + direction.dot(mass - shape.middle);
  };
  float lowest = height(up);
  float heading = 0;
  int failures = 0;
  for (int step = 0; step < 400 && failures < 70; ++step, heading += 2.4F) {
    const float reach = 0.1F * std::pow(0.93F, static_cast<float>(failures));
    const Vector3 tilted =
        (up + reach * (rotation_by(up * heading) * up.unitOrthogonal())).normalized();
    if (const float tried = height(tilted); tried < lowest) {
      lowest = tried;
      up = tilted;
      failures = std::max(0, failures - 4);
    } else {
      ++failures;
    }
  }
  return up;
}

}  // namespace

std::vector<Vector3> spread_directions(int count) {
  const float golden_angle = std::numbers::pi_v<float> * (3 - std::sqrt(5.0F));
  std::vector<Vector3> directions{Vector3::UnitZ(),  -Vector3::UnitZ(), Vector3::UnitY(),
                                  -Vector3::UnitY(), Vector3::UnitX(),  -Vector3::UnitX()};
  for (int index = 0; index < count; ++index) {
    const float z = 1 - (2.0F * index + 1) / count;
    const float ring = std::sqrt(1 - z * z);
    directions.emplace_back(ring * std::cos(golden_angle * index),
                            ring * std::sin(golden_angle * index), z);
  }
  return directions;
}

bool Mesh::has_colours() const {
  constexpr float least_chroma = 3;
  const auto differs = [&](const Vertex& vertex) { return vertex.colour != vertices[0].colour; };
  if (!textures.empty() || std::ranges::any_of(vertices, differs)) return true;
  const auto [least, most] = std::ranges::minmax(vertices.at(0).colour);
  return most - least >= least_chroma;
}

Bounds Mesh::bounds() const {
  Bounds box;
  for (const Vertex& vertex : vertices) box.extend(vertex.position());
  return box;
}

float Mesh::radius() const {
  const Vector3 middle = bounds().center();
  float furthest = 0;
  for (const Vertex& vertex : vertices)
    furthest = std::max(furthest, (vertex.position() - middle).squaredNorm());
  return std::sqrt(furthest);
}

void Mesh::move(const Eigen::Affine3f& transform) {
  for (Vertex& vertex : vertices)
    Eigen::Map<Vector3>(vertex.place.data()) = transform * vertex.position();
}

std::optional<float> Mesh::hit_distance(const Vector3& origin, const Vector3& direction) const {
  std::optional<float> nearest;
  for (const Triangle& triangle : triangles) {
    auto [a, b, c] = corners(triangle);
    a -= origin;
    b -= origin;
    c -= origin;
    // The ray passes inside when it is on the same side of all three edges.
    const float wa = direction.dot(b.cross(c));
    const float wb = direction.dot(c.cross(a));
    if (wa * wb < 0) continue;
    const float wc = direction.dot(a.cross(b));
    if (wa * wc < 0 || wb * wc < 0 || wa + wb + wc == 0) continue;
    const float distance = direction.dot(wa * a + wb * b + wc * c) / (wa + wb + wc);
    if (distance > 0 && distance < nearest.value_or(INFINITY)) nearest = distance;
  }
  return nearest;
}

Shape Shape::of(const Mesh& mesh) {
  Shape shape;
  Eigen::Matrix3Xf positions(3, mesh.vertices.size());
  for (Eigen::Index index = 0; index < positions.cols(); ++index)
    positions.col(index) = mesh.vertices[index].position();
  shape.bounds = mesh.bounds();
  shape.middle = shape.bounds.center();
  shape.radius = mesh.radius();

  float area = 0;
  float volume = 0;
  Vector3 leak = Vector3::Zero();
  Vector3 mass = Vector3::Zero();
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.corners(triangle);
    const Vector3 facing = (b - a).cross(c - a) / 2;
    const float part = facing.norm();
    leak += facing;
    volume += facing.dot(a - shape.middle) / 3;
    area += part;
    mass += part * (a + b + c) / 3;
  }
  mass /= std::max(area, 1e-12F);
  shape.breadth = std::sqrt(area / 4);
  if (leak.norm() < 1e-4F * area && std::abs(volume) > 0.01F * area * std::sqrt(area))
    shape.winding = std::copysign(1.0F, volume);

  std::set<Eigen::Index> outermost;
  const Eigen::MatrixX3f by_axis = positions.transpose();
  for (const Vector3& direction : spread_directions(250)) {
    Eigen::Index index = 0;
    (by_axis.col(0) * direction.x() + by_axis.col(1) * direction.y() +
     by_axis.col(2) * direction.z())
        .maxCoeff(&index);
    if (outermost.insert(index).second) shape.extremes.emplace_back(positions.col(index));
  }

  constexpr std::size_t max_rests = 12;
  constexpr float likely = 0.7F;
  shape.y_up_chance = mesh.is_y_up ? 1 : y_up_chance_of(shape, mass);
  if (shape.y_up_chance > likely)
    shape.rests.push_back({Vector3::UnitY(), shape.height_along(Vector3::UnitY())});
  shape.rests.push_back({Vector3::UnitZ(), shape.height_along(Vector3::UnitZ())});
  for (const Vector3& start : spread_directions(14)) {
    const Vector3 up = settle(shape, mass, start);
    const auto is_same = [&](const Rest& rest) {
      return angle_between(rest.up, up) < 1.5F * degree;
    };
    if (shape.rests.size() < max_rests && std::ranges::none_of(shape.rests, is_same))
      shape.rests.push_back({up, shape.height_along(up)});
  }
  return shape;
}

float Shape::height_along(const Vector3& up) const {
  float lowest = INFINITY;
  for (const Vector3& point : extremes) lowest = std::min(lowest, up.dot(point));
  return up.dot(middle) - lowest;
}

}  // namespace tangible
