#include "geometry/rasteriser.hpp"

namespace tangible {
namespace {

constexpr float nearest_depth = 1e-3F;
constexpr float max_side = 4096;

float twice_area(const cv::Point3f& a, const cv::Point3f& b, float x, float y) {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

cv::Vec3f texel(const cv::Mat3b& texture, float u, float v) {
  const auto split = [](float share, int size) {
    const float place =
        std::clamp((share >= 0 && share <= 1 ? share : share - std::floor(share)) * size - 0.5F,
                   0.0F, size - 1.0F);
    const int before = static_cast<int>(place);
    return std::tuple(before, std::min(before + 1, size - 1), place - before);
  };
  const auto [left, right, across] = split(u, texture.cols);
  const auto [top, bottom, down] = split(v, texture.rows);
  const cv::Vec3b* upper = texture[top];
  const cv::Vec3b* lower = texture[bottom];
  cv::Vec3f colour;
  for (int c = 0; c < 3; ++c) {
    const float above = upper[left][c] + across * (upper[right][c] - upper[left][c]);
    colour[c] =
        above + down * (lower[left][c] + across * (lower[right][c] - lower[left][c]) - above);
  }
  return colour;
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
  rotation_ = view.mesh_to_view.linear();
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
    return cv::Point3f(point.x() * nearness * view.focal + view.middle.x - 0.5F,
                       point.y() * nearness * view.focal + view.middle.y - 0.5F, nearness);
  });
  for (int index = 0; index < std::ssize(mesh.triangles); ++index) fill(index, view.winding);
}

void Rasteriser::fill(int index, float winding) {
  const Mesh::Triangle& triangle = mesh_->triangles[index];
  const cv::Point3f a = projected_[triangle[0]];
  const cv::Point3f b = projected_[triangle[1]];
  const cv::Point3f c = projected_[triangle[2]];
  const float area = twice_area(a, b, c.x, c.y);
  if (area * winding > 0) return;
  const auto span = [](float p, float q, float r, int size) {
    const auto limit = static_cast<float>(size);
    return std::pair(size - static_cast<int>(limit - std::clamp(std::min({p, q, r}), 0.0F, limit)),
                     static_cast<int>(std::clamp(std::max({p, q, r}) + 1, 0.0F, limit)));
  };
  const auto [left, right] = span(a.x, b.x, c.x, nearness_.cols);
  const auto [top, bottom] = span(a.y, b.y, c.y, nearness_.rows);

  if (left >= right || top >= bottom || area == 0 || a.z * b.z * c.z == 0) return;

  // The three corners' weights and the nearness are all linear in x and y.
  const float scale = 1 / area;
  const auto with_nearness = [&](float wa, float wb, float wc) -> Eigen::Array4f {
    return Eigen::Array4f(wa, wb, wc, wa * a.z + wb * b.z + wc * c.z) * scale;
  };
  const Eigen::Array4f across = with_nearness(b.y - c.y, c.y - a.y, a.y - b.y);
  const Eigen::Array4f down = with_nearness(c.x - b.x, a.x - c.x, b.x - a.x);
  const auto x0 = static_cast<float>(left);
  const auto y0 = static_cast<float>(top);
  Eigen::Array4f row_start =
      with_nearness(twice_area(b, c, x0, y0), twice_area(c, a, x0, y0), twice_area(a, b, x0, y0));
  for (int y = top; y < bottom; ++y, row_start += down) {
    float* nearest = nearness_[y];
    int* owner = &triangle_at_[y * nearness_.cols];
    Eigen::Array4f value = row_start;
    for (int x = left; x < right; ++x, value += across) {
      // With no branch, as small triangles would mispredict on most pixels.
      const float nearness = std::min(value[3], (value.minCoeff() + 1e-4F) * 1e12F);
      owner[x] += (index - owner[x]) & -static_cast<int>(nearness > nearest[x]);
      nearest[x] = std::max(nearest[x], nearness);
    }
  }
}

cv::Vec3f Rasteriser::albedo(cv::Point pixel) const {
  const Mesh::Triangle& triangle =
      mesh_->triangles[triangle_at_[pixel.y * nearness_.cols + pixel.x]];
  cv::Vec3f colour;
  Point uv;
  float total = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const Mesh::Vertex& vertex = mesh_->vertices[triangle[corner]];
    const float opposite =
        twice_area(projected_[triangle[(corner + 1) % 3]], projected_[triangle[(corner + 2) % 3]],
                   static_cast<float>(pixel.x), static_cast<float>(pixel.y));
    const float weight = std::abs(opposite) * projected_[triangle[corner]].z + 1e-12F;
    colour += cv::Vec3f(vertex.colour.data()) * weight;
    uv += Point(vertex.uv[0], vertex.uv[1]) * weight;
    total += weight;
  }
  const int texture = mesh_->vertices[triangle[0]].texture;
  return texture < 0 ? colour / total : texel(mesh_->textures[texture], uv.x / total, uv.y / total);
}

cv::Mat4b Rasteriser::shade(const Light& light) const {
  cv::Mat4b image = cv::Mat4b::zeros(nearness_.size());
  const Vector3 towards_light = rotation_.transpose() * light.towards;
  const Vector3 forward = rotation_.row(2);
  for (int y = 0; y < image.rows; ++y) {
    for (int x = 0; x < image.cols; ++x) {
      if (nearness_(y, x) == 0) continue;
      const auto [a, b, c] = mesh_->corners(mesh_->triangles[triangle_at_[y * image.cols + x]]);
      const Vector3 normal = (b - a).cross(c - a).normalized();
      // Files wind their triangles either way, so the normal is taken to face the camera.
      const float facing = normal.dot(towards_light) * (normal.dot(forward) < 0 ? 1.0F : -1.0F);
      const cv::Vec3f colour =
          albedo({x, y}) * (light.ambient + (1 - light.ambient) * 1.15F * std::max(0.0F, facing));
      image(y, x) = cv::Vec4f(colour[0], colour[1], colour[2], 255);
    }
  }
  return image;
}

}  // namespace tangible
