#include "objects/synth/random_mesh.hpp"

#include <functional>

#include "geometry/box.hpp"
#include "objects/synth/random_geometry.hpp"
#include "objects/synth/random_paint.hpp"

namespace tangible {
namespace {

constexpr float half_turn = 180 * degree;

Vector3 random_sides(Random& random, float least) {
  return {1, random.log_uniform(least, 1), random.log_uniform(least, 1)};
}

class Builder {
 public:
  Builder(std::span<const cv::Mat3b> photos, Random form, Random look)
      : form_(form), look_(look), colour_(random_paint(look_)) {
    other_colour_chance_ = look_.chance(0.5F) ? 0 : look_.uniform(0.2F, 0.9F);
    print_chance_ = look_.chance(0.55F) ? 0 : look_.uniform(0.5F, 1.5F);
    for (int index = 0; print_chance_ > 0 && index < 3; ++index)
      mesh_.textures.push_back(random_print(photos, colour_, look_));
  }

  Mesh build() {
    const float kind = form_.uniform(0, 1);
    if (kind < 0.16F) {
      add_box(Eigen::Affine3f(Eigen::Scaling(random_sides(form_, form_.uniform(0.1F, 0.9F)))));
    } else if (kind < 0.33F) {
      add_vessel(random_sides(form_, 0.6F).cwiseProduct(Vector3(0.6F, 0.6F, 1.3F)));
    } else if (kind < 0.4F) {
      const float girth = form_.log_uniform(0.07F, 0.3F);
      add_vessel({girth, girth, 1});
    } else {
      add_assembly(kind < 0.66F);
    }
    mesh_.move(Eigen::Affine3f(Eigen::Translation3f(-mesh_.bounds().center())));
    mesh_.move(Eigen::Affine3f(Eigen::Scaling(0.06F / mesh_.radius())));
    return mesh_;
  }

 private:
  using Surface = std::function<Vector3(float, float)>;

  void choose_finish() {
    part_colour_ = look_.chance(other_colour_chance_) ? random_paint(look_) : colour_;
    printed_ = look_.chance(print_chance_);
  }

  /// Of a surface over the unit square.
  void add_sheet(cv::Size steps, const Surface& surface) {
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    const int texture = printed_ ? look_.below(mesh_.textures.size()) : -1;
    const float span = look_.uniform(0.4F, 1);
    const Point corner(look_.uniform(0, 1 - span), look_.uniform(0, 1 - span));
    for (int row = 0; row <= steps.height; ++row) {
      for (int column = 0; column <= steps.width; ++column) {
        const Point at(1.0F * column / steps.width, 1.0F * row / steps.height);
        const Vector3 point = surface(at.x, at.y);
        const Point uv = corner + at * span;
        mesh_.vertices.push_back({{point.x(), point.y(), point.z()},
                                  {part_colour_[0], part_colour_[1], part_colour_[2]},
                                  {uv.x, uv.y},
                                  texture});
        if (row == 0 || column == 0) continue;
        const std::uint32_t here = first + row * (steps.width + 1) + column;
        const std::uint32_t above = here - steps.width - 1;
        mesh_.triangles.push_back({here, here - 1, above});
        mesh_.triangles.push_back({above, here - 1, above - 1});
      }
    }
  }

  void add_box(const Eigen::Affine3f& place) {
    choose_finish();
    for (int face = 0; face < 6; ++face) {
      add_sheet({2, 2}, [&](float u, float v) -> Vector3 {
        Vector3 point;
        point[face % 3] = face < 3 ? 1 : -1;
        point[(face + 1) % 3] = 2 * u - 1;
        point[(face + 2) % 3] = 2 * v - 1;
        return place * point;
      });
    }
  }

  /// A superellipsoid: from round at a `roundness` of 1 to nearly square at 0.
  void add_solid(const Eigen::Affine3f& place, Point roundness, int steps, float lumps) {
    choose_finish();
    const auto power = [](float value, float exponent) {
      return std::copysign(std::pow(std::abs(value), exponent), value);
    };
    const float taper = form_.normal(0.2F);
    const std::array waves{normal_vector(form_, 2), normal_vector(form_, 3),
                           normal_vector(form_, 6)};
    add_sheet({2 * steps, steps}, [&](float u, float v) -> Vector3 {
      const float height = power(std::cos(v * half_turn), roundness.y);
      const float ring = power(std::sin(v * half_turn), roundness.y) * (1 + taper * height);
      const Vector3 point(ring * power(std::cos(2 * u * half_turn), roundness.x),
                          ring * power(std::sin(2 * u * half_turn), roundness.x), height);
      float swell = 1;
      for (const Vector3& wave : waves) swell += lumps * std::sin(wave.dot(point) + wave.x());
      return place * Vector3(point * swell);
    });
  }

  /// A plate, bracket, ring or tray: an outline drawn out along z.
  void add_prism(const Eigen::Affine3f& place) {
    choose_finish();
    const bool round = form_.chance(0.3F);
    const int corners = round ? 20 : 3 + form_.below(7);
    const float raggedness = round || form_.chance(0.4F) ? 0 : form_.uniform(0.2F, 0.7F);
    std::vector<Vector3> outline;
    for (int corner = 0; corner < corners; ++corner) {
      const float angle = (2 * corner + 1) * half_turn / corners;
      outline.emplace_back(Vector3(std::cos(angle), std::sin(angle), 0) *
                           (1.2F - form_.uniform(0, raggedness)));
    }
    const float hole = form_.chance(0.5F) ? 0 : form_.uniform(0.3F, 0.9F);
    const float floor = form_.chance(0.5F) ? -1 : form_.uniform(-0.8F, 0.6F);
    const float top = form_.chance(0.6F) ? 1 : form_.uniform(0.7F, 1.2F);
    const float middle = floor > -1 ? 0 : hole;
    const std::array<Point, 6> profile{
        {{middle, -1}, {1, -1}, {top, 1}, {hole * top, 1}, {hole, floor}, {middle, floor}}};
    for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
      add_sheet({corners, 1}, [&](float u, float v) -> Vector3 {
        const Point at = profile.at(band + cvRound(v));
        return place *
               Vector3(outline[cvRound(u * corners) % corners] * at.x + Vector3::UnitZ() * at.y);
      });
    }
  }

  /// Adds a moved copy of what was added since the mesh had those counts.
  void repeat(std::size_t first_vertex, std::size_t first_triangle, const Eigen::Affine3f& move) {
    const auto shift = static_cast<std::uint32_t>(mesh_.vertices.size() - first_vertex);
    for (std::size_t index = first_vertex; index < first_vertex + shift; ++index) {
      Mesh::Vertex vertex = mesh_.vertices[index];
      Eigen::Map<Vector3>(vertex.place.data()) = move * vertex.position();
      mesh_.vertices.push_back(vertex);
    }
    for (std::size_t index = first_triangle, end = mesh_.triangles.size(); index < end; ++index) {
      const auto [a, b, c] = mesh_.triangles[index];
      mesh_.triangles.push_back({a + shift, b + shift, c + shift});
    }
  }

  /// A limb, horn or handle along a parabola.
  void add_tube(const Vector3& from, const Vector3& over, const Vector3& to, Point radii) {
    choose_finish();
    const Vector3 side = (over - from).cross(to - over).stableNormalized();
    add_sheet({8, 10}, [&](float u, float v) -> Vector3 {
      const float along = std::clamp(1.25F * v - 0.125F, 0.0F, 1.0F);
      const Vector3 start = from + (over - from) * along;
      const Vector3 heading = over + (to - over) * along - start;
      const float radius = v > 0 && v < 1 ? std::lerp(radii.x, radii.y, along) : 0;
      return start + heading * along +
             rotation_by(heading.normalized() * (2 * half_turn * u)) * side * radius;
    });
  }

  /// A bottle, cup, can or tool, turned on a lathe.
  void add_vessel(const Vector3& sides) {
    const int parts = 1 + form_.below(4);
    const bool hollow = sides.x() > 0.35F && form_.chance(0.35F);
    float radius = 0;
    float height = -1;
    const auto add_band = [&](float next_radius, float next_height, float bulge, int steps) {
      add_sheet({28, steps}, [&](float u, float v) -> Vector3 {
        const float ring = std::lerp(radius, next_radius, v) + bulge * std::sin(v * half_turn);
        return Vector3(ring * std::cos(2 * u * half_turn), ring * std::sin(2 * u * half_turn),
                       std::lerp(height, next_height, v))
            .cwiseProduct(sides);
      });
      radius = next_radius;
      height = next_height;
    };
    for (int part = 0; part < parts; ++part) {
      choose_finish();
      if (part == 0 || form_.chance(0.5F))
        add_band(part == 0 ? 1 : form_.uniform(0.25F, 1), height, 0, 1);
      const float top = part + 1 == parts ? 1 : std::lerp(height, 1.0F, form_.uniform(0.2F, 0.7F));
      const float next = form_.chance(0.5F) ? radius : form_.uniform(0.25F, 1.1F);
      add_band(next, top, form_.chance(0.6F) ? 0 : form_.uniform(-0.1F, 0.25F), 6);
    }
    if (hollow) {
      add_band(0.9F * radius, 1, 0, 1);
      add_band(0.6F * radius, -0.8F, 0, 1);
    }
    add_band(0, height, 0, 1);
    for (float side = 1; sides.x() > 0.35F && side > -2 && form_.chance(0.4F); side -= 2) {
      const float thickness = form_.uniform(0.05F, 0.12F);
      add_tube(Vector3(0.7F * side, 0, -0.6F).cwiseProduct(sides),
               {side * form_.uniform(1, 2), 0, form_.normal(0.4F)},
               Vector3(side * form_.uniform(0.6F, 1.3F), 0, 0.8F).cwiseProduct(sides),
               {thickness, thickness});
    }
  }

  /// A creature of round parts at any angle, or a machine of square ones in line. Most have a left
  /// like their right.
  void add_assembly(bool organic) {
    const int parts = 1 + form_.below(form_.chance(0.4F) ? 4 : 11);
    const float lumps = organic ? form_.uniform(0, 0.12F) : 0;
    const bool paired = form_.chance(0.6F);
    for (int part = 0; part < parts; ++part) {
      const std::size_t vertices = mesh_.vertices.size();
      const std::size_t triangles = mesh_.triangles.size();
      Vector3 at = part == 0 ? Vector3::Zero() : form_.pick(mesh_.vertices).position();
      const bool central = paired && (part == 0 || form_.chance(0.5F));
      if (central) at.y() = 0;
      const float size = part == 0 ? 1 : form_.log_uniform(0.15F, part < 3 ? 1.0F : 0.6F);
      const Vector3 kept(1, central ? 0 : 1, 1);
      if (part > 0 && form_.chance(organic ? 0.45F : 0.2F)) {
        const Vector3 over =
            at + (at.normalized() + normal_vector(form_, 0.6F).cwiseProduct(kept)) * size;
        const float radius = form_.log_uniform(0.05F, 0.28F);
        add_tube(0.8F * at, over, over + normal_vector(form_, size).cwiseProduct(kept),
                 {radius, radius * form_.uniform(0.15F, 1.1F)});
      } else {
        const Vector3 axes = central ? Vector3(0, 1, 0) : Vector3(1, 1, 1);
        const Matrix3 turn = rotation_by(organic || form_.chance(0.15F)
                                             ? Vector3(normal_vector(form_, 2).cwiseProduct(axes))
                                             : Vector3::Unit(form_.below(3)) * (half_turn / 2));
        add_body(Eigen::Translation3f(at) * turn *
                     Eigen::Scaling(Vector3(random_sides(form_, 0.3F) * size)),
                 organic, size > 0.5F ? 12 : 6, lumps);
      }
      const Vector3 stride = Vector3::Unit(form_.below(3)) * size * form_.around_zero(2);
      for (float copies = 1; !organic && size < 0.5F && copies < 3 && form_.chance(0.4F); ++copies)
        repeat(vertices, triangles, Eigen::Affine3f(Eigen::Translation3f(stride * copies)));
      if (paired && !central)
        repeat(vertices, triangles, Eigen::Affine3f(Eigen::Scaling(1.0F, -1.0F, 1.0F)));
    }
  }

  void add_body(const Eigen::Affine3f& place, bool organic, int steps, float lumps) {
    if (organic) {
      add_solid(place, {form_.uniform(0.7F, 1.1F), form_.uniform(0.7F, 1.1F)}, steps, lumps);
    } else if (form_.chance(0.25F)) {
      add_box(place);
    } else if (form_.chance(0.45F)) {
      add_prism(place);
    } else {
      add_solid(place, {form_.chance(0.5F) ? 1 : 0.3F, form_.uniform(0.1F, 0.5F)}, steps, 0);
    }
  }

  Random form_;
  Random look_;
  cv::Vec3f colour_;
  float other_colour_chance_;
  float print_chance_;
  cv::Vec3f part_colour_;
  bool printed_ = false;
  Mesh mesh_;
};

}  // namespace

Mesh random_mesh(std::span<const cv::Mat3b> photos, Random form, Random look) {
  return Builder(photos, form, look).build();
}

void deform(Mesh& mesh, float share, Random& random) {
  const Bounds bounds = mesh.bounds();
  const Vector3 reach = (bounds.sizes() / 2).cwiseMax(1e-6F);
  const Vector3 stretch = normal_vector(random, share);
  const Vector3 wave = normal_vector(random, 1.5F);
  const Vector3 sway = normal_vector(random, share);
  const Vector3 ripple = normal_vector(random, 4);
  const Vector3 dent = normal_vector(random, share / 2);
  const float phase = random.uniform(0, 2 * half_turn);
  for (Mesh::Vertex& vertex : mesh.vertices) {
    const Vector3 at = (vertex.position() - bounds.center()).cwiseQuotient(reach);
    Eigen::Map<Vector3>(vertex.place.data()) +=
        (at.cwiseProduct(stretch) + sway * std::sin(wave.dot(at) + phase) +
         dent * std::sin(ripple.dot(at)))
            .cwiseProduct(reach);
  }
}

}  // namespace tangible
