#include "geometry/rasteriser.hpp"

namespace tangible {
namespace {

constexpr float nearest_depth = 1e-3F;
constexpr float max_side = 4096;

float twice_area(const Eigen::Array4f& a, const Eigen::Array4f& b, float x, float y) {
  return (b.x() - a.x()) * (y - a.y()) - (b.y() - a.y()) * (x - a.x());
}

/// From a share of a texture's side, which may wrap, to a place among its texels' middles.
float texel_place(float share, int size) {
  return std::clamp((share >= 0 && share <= 1 ? share : share - std::floor(share)) * size - 0.5F,
                    0.0F, size - 1.0F);
}

const cv::Vec3b& nearest_texel(const cv::Mat3b& texture, Point uv) {
  return texture(cvRound(texel_place(uv.y, texture.rows)),
                 cvRound(texel_place(uv.x, texture.cols)));
}

cv::Vec3f mixed_texel(const cv::Mat3b& texture, Point uv) {
  const Point place(texel_place(uv.x, texture.cols), texel_place(uv.y, texture.rows));
  const cv::Point before(static_cast<int>(place.x), static_cast<int>(place.y));
  const Point share = place - Point(before);
  const auto along = [&](const cv::Vec3b* row) {
    return cv::Vec3f(row[before.x]) * (1 - share.x) +
           cv::Vec3f(row[std::min(before.x + 1, texture.cols - 1)]) * share.x;
  };
  return along(texture[before.y]) * (1 - share.y) +
         along(texture[std::min(before.y + 1, texture.rows - 1)]) * share.y;
}

}  // namespace

MeshView MeshView::framing(const Shape& shape, const Pose& mesh_to_camera, float pixels_per_metre,
                           int border) {
  const Vector3 target = mesh_to_camera * shape.middle;
  MeshView view{pose_of(looking_along(target).transpose(), Vector3::Zero()) * mesh_to_camera,
                pixels_per_metre * target.norm(),
                {},
                {}};
  std::vector<Point> outline;
  outline.reserve(shape.extremes.size());
  for (const Vector3& extreme : shape.extremes) outline.push_back(view.project(extreme));
  const Box extent = bounding_box(outline) & square_around({}, max_side);
  view.middle = Point(border, border) - extent.tl();
  view.size = {cvCeil(extent.width) + 2 * border, cvCeil(extent.height) + 2 * border};
  return view;
}

void Rasteriser::draw(const Mesh& mesh, const MeshView& view) {
  mesh_ = &mesh;
  mesh_to_view_ = view.mesh_to_view;
  nearness_store_.assign(view.size.area(), 0);
  nearness_ = cv::Mat1f(view.size.height, view.size.width, nearness_store_.data());
  triangle_at_.resize(nearness_store_.size());
  projected_.resize(mesh.vertices.size());
  const Eigen::Matrix4f transform = view.mesh_to_view.matrix();
  std::ranges::transform(mesh.vertices, projected_.begin(), [&](const Mesh::Vertex& vertex) {
    const Eigen::Vector4f point = transform.col(0) * vertex.place[0] +
                                  transform.col(1) * vertex.place[1] +
                                  transform.col(2) * vertex.place[2] + transform.col(3);
    const float nearness = point.z() > nearest_depth ? 1 / point.z() : 0;
    // Pixel centres are on whole numbers from here on.
    return Eigen::Array4f(point.x() * nearness * view.focal + view.middle.x - 0.5F,
                          point.y() * nearness * view.focal + view.middle.y - 0.5F, nearness, 0);
  });
  for (const Visible& visible : cull(view.winding)) fill(visible);
}

/// With no branch, as half of the triangles face away and many more fall between the pixels.
std::span<const Rasteriser::Visible> Rasteriser::cull(float winding) {
  const Eigen::Array4f limit(nearness_.cols, nearness_.rows, 0, 0);
  visible_.resize(mesh_->triangles.size() + 1);
  std::size_t count = 0;
  for (int index = 0; const Mesh::Triangle& triangle : mesh_->triangles) {
    const Eigen::Array4f& a = projected_[triangle[0]];
    const Eigen::Array4f& b = projected_[triangle[1]];
    const Eigen::Array4f& c = projected_[triangle[2]];
    const Eigen::Array4f least = a.min(b).min(c);
    const Eigen::Array4i first = limit.cast<int>() - (limit - least.max(0).min(limit)).cast<int>();
    const Eigen::Array4i end = (a.max(b).max(c) + 1).max(0).min(limit).cast<int>();
    const float area = twice_area(a, b, c.x(), c.y());
    visible_[count] = {index++, first.x(), first.y(), end.x(), end.y()};
    count += static_cast<int>(area * winding <= 0) & static_cast<int>(area != 0) &
             static_cast<int>(first.x() < end.x()) & static_cast<int>(first.y() < end.y()) &
             static_cast<int>(least.z() > 0);
  }
  return std::span(visible_).first(count);
}

void Rasteriser::fill(const Visible& visible) {
  const auto [index, left, top, right, bottom] = visible;
  const Mesh::Triangle& triangle = mesh_->triangles[index];
  const Eigen::Array4f a = projected_[triangle[0]];
  const Eigen::Array4f b = projected_[triangle[1]];
  const Eigen::Array4f c = projected_[triangle[2]];
  const float area = twice_area(a, b, c.x(), c.y());

  // The three corners' weights and the nearness are all linear in x and y.
  const float scale = 1 / area;
  const auto with_nearness = [&](float wa, float wb, float wc) -> Eigen::Array4f {
    return Eigen::Array4f(wa, wb, wc, wa * a.z() + wb * b.z() + wc * c.z()) * scale;
  };
  const Eigen::Array4f across = with_nearness(b.y() - c.y(), c.y() - a.y(), a.y() - b.y());
  const Eigen::Array4f down = with_nearness(c.x() - b.x(), a.x() - c.x(), b.x() - a.x());
  const auto x0 = static_cast<float>(left);
  const auto y0 = static_cast<float>(top);
  Eigen::Array4f row_start =
      with_nearness(twice_area(b, c, x0, y0), twice_area(c, a, x0, y0), twice_area(a, b, x0, y0));
  const bool wide = right - left > 8;
  const Eigen::Array4f steps_to_zero = -1 / (across == 0).select(1, across);
  for (int y = top; y < bottom; ++y, row_start += down) {
    float* nearest = nearness_[y];
    int* owner = &triangle_at_[y * nearness_.cols];
    int first = 0;
    int end = right - left;
    if (wide) {  // a long thin triangle covers little of its box
      const Eigen::Array4f crossing = (row_start * steps_to_zero).max(-1).min(end);
      first = static_cast<int>((across > 0).select(crossing, 0).head<3>().max(0).maxCoeff());
      end = static_cast<int>((across < 0).select(crossing + 2, end).head<3>().minCoeff());
    }
    Eigen::Array4f value = row_start + across * static_cast<float>(first);
    for (int x = left + first, stop = std::min(right, left + end); x < stop; ++x, value += across) {
      // With no branch, as small triangles would mispredict on most pixels.
      const float nearness = std::min(value[3], (value.minCoeff() + 1e-4F) * 1e12F);
      owner[x] += (index - owner[x]) & -static_cast<int>(nearness > nearest[x]);
      nearest[x] = std::max(nearest[x], nearness);
    }
  }
}

inline cv::Vec3f Rasteriser::weights_at(cv::Point pixel, const Mesh::Triangle& triangle) const {
  const auto weight = [&](int corner, int next, int last) {
    const float opposite = twice_area(projected_[triangle[next]], projected_[triangle[last]],
                                      static_cast<float>(pixel.x), static_cast<float>(pixel.y));
    return std::abs(opposite) * projected_[triangle[corner]].z() + 1e-12F;
  };
  const cv::Vec3f weights(weight(0, 1, 2), weight(1, 2, 0), weight(2, 0, 1));
  return weights * (1 / (weights[0] + weights[1] + weights[2]));
}

void Rasteriser::paint(cv::Mat3f& colours) const {
  // A much finer texture gains nothing from mixing. Its texels are seldom in the cache, so they are
  // sent for now and read later.
  const int fine_side = 2 * std::min(nearness_.cols, nearness_.rows);
  std::array<std::pair<cv::Vec3f*, const cv::Vec3b*>, 32> pending;
  std::size_t count = 0;
  const auto finish = [&] {
    for (const auto& [colour, texel] : std::span(pending).first(std::exchange(count, 0)))
      *colour = *texel;
  };
  for (int y = 0; y < nearness_.rows; ++y) {
    const float* nearest = nearness_[y];
    for (int x = 0; x < nearness_.cols; ++x) {
      if (nearest[x] == 0) continue;
      const Mesh::Triangle& triangle = mesh_->triangles[triangle_at_[y * nearness_.cols + x]];
      const cv::Vec3f weights = weights_at({x, y}, triangle);
      const auto mixed = [&](const auto& value_of) {
        return value_of(mesh_->vertices[triangle[0]]) * weights[0] +
               value_of(mesh_->vertices[triangle[1]]) * weights[1] +
               value_of(mesh_->vertices[triangle[2]]) * weights[2];
      };
      const int texture = mesh_->vertices[triangle[0]].texture;
      if (texture < 0) {
        colours(y, x) =
            mixed([](const Mesh::Vertex& vertex) { return cv::Vec3f(vertex.colour.data()); });
        continue;
      }
      const Point uv =
          mixed([](const Mesh::Vertex& vertex) { return Point(vertex.uv[0], vertex.uv[1]); });
      if (mesh_->textures[texture].cols < fine_side) {
        colours(y, x) = mixed_texel(mesh_->textures[texture], uv);
        continue;
      }
      pending[count] = {&colours(y, x), &nearest_texel(mesh_->textures[texture], uv)};
      __builtin_prefetch(pending[count].second);
      if (++count == pending.size()) finish();
    }
  }
  finish();
}

void Rasteriser::paint_normals(cv::Mat3f& normals) const {
  int last = -1;
  Vector3 normal = Vector3::Zero();
  for (int y = 0; y < nearness_.rows; ++y) {
    for (int x = 0; x < nearness_.cols; ++x) {
      if (nearness_(y, x) == 0) continue;
      if (const int index = triangle_at_[y * nearness_.cols + x]; index != last) {
        const auto [a, b, c] = mesh_->corners(mesh_->triangles[last = index]);
        normal = mesh_to_view_.linear() * (b - a).cross(c - a).normalized();
        // Files wind their triangles either way.
        normal *= std::copysign(1.0F, -normal.dot(mesh_to_view_ * a));
      }
      normals(y, x) = cv::Vec3f(normal.data());
    }
  }
}

cv::Mat4b Rasteriser::shade(const Light& light) const {
  cv::Mat4b image = cv::Mat4b::zeros(nearness_.size());
  cv::Mat3f albedo(image.size());
  cv::Mat3f normals(image.size());
  paint(albedo);
  paint_normals(normals);
  for (int y = 0; y < image.rows; ++y) {
    for (int x = 0; x < image.cols; ++x) {
      if (nearness_(y, x) == 0) continue;
      const float facing = Vector3(normals(y, x).val).dot(light.towards);
      const cv::Vec3f colour =
          albedo(y, x) * (light.ambient + (1 - light.ambient) * 1.15F * std::max(0.0F, facing));
      image(y, x) = cv::Vec4f(colour[0], colour[1], colour[2], 255);
    }
  }
  return image;
}

}  // namespace tangible
