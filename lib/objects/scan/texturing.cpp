#include "objects/scan/texturing.hpp"

#include "objects/scan/atlas.hpp"
#include "objects/scan/windows.hpp"

namespace tangible {
namespace {

constexpr int texture_side = 1024;
constexpr float depth_tolerance = 0.002F;

/// A portrait, and what it sees of the mesh.
struct Witness {
  const Portrait* portrait = nullptr;
  Eigen::Affine3f projection;
  Vector3 eye;
  cv::Mat1f nearness;
  cv::Mat1b clear;  ///< of the outline, where colours mix with the backdrop's
};

Witness witness_of(const Portrait& portrait, const Mesh& mesh) {
  Rasteriser rasteriser;
  rasteriser.draw(mesh, portrait.view);
  return {&portrait, portrait.projection(), portrait.eye(), rasteriser.nearness().clone(),
          shrunk((rasteriser.nearness() > 0) & portrait.in_frame & ~portrait.backdrop, 3)};
}

std::vector<Vector3> vertex_normals(const Mesh& mesh) {
  std::vector<Vector3> normals(mesh.vertices.size(), Vector3::Zero());
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.corners(triangle);
    for (const std::uint32_t vertex : triangle) normals[vertex] += (b - a).cross(c - a);
  }
  for (Vector3& normal : normals) normal.stableNormalize();
  return normals;
}

/// The views that face the place most squarely count most, which keeps the texture sharp.
std::optional<cv::Vec3b> colour_at(const Vector3& place, const Vector3& normal,
                                   std::span<const Witness> witnesses) {
  cv::Vec3f sum;
  float total = 0;
  for (const Witness& witness : witnesses) {
    const float facing = normal.dot((witness.eye - place).normalized());
    if (facing < 0.05F) continue;
    const Vector3 projected = witness.projection * place;
    const auto pixel = pixel_at(projected, witness.clear.size());
    if (!pixel || witness.clear(*pixel) == 0 ||
        witness.nearness(*pixel) * (projected.z() - depth_tolerance) > 1)
      continue;
    const float squared = facing * facing;
    const float weight = squared * squared * squared * squared;
    sum += sample_at<cv::Vec3f>(witness.portrait->rgb, projected) * weight;
    total += weight;
  }
  return total > 0 ? std::optional(cv::Vec3b(sum / total)) : std::nullopt;
}

/// Calls `visit` with each texel of the triangle, and the weights of its corners there.
template <class Visit>
void for_each_texel(const Mesh& mesh, const Mesh::Triangle& triangle, const Visit& visit) {
  Matrix3 corners;
  std::vector<Point> points;
  for (int corner = 0; corner < 3; ++corner) {
    const auto [u, v] = mesh.vertices[triangle[corner]].uv;
    points.emplace_back(u * texture_side, v * texture_side);
    corners.col(corner) << points.back().x - points[0].x, points.back().y - points[0].y, 1;
  }
  if (std::abs(corners.determinant()) < 1e-3F) return;
  const Matrix3 to_weights = corners.inverse();
  const cv::Rect area = cells_under(bounding_box(points), 1, {texture_side, texture_side});
  for (int y = area.y; y < area.br().y; ++y) {
    for (int x = area.x; x < area.br().x; ++x) {
      const Vector3 weights =
          to_weights * Vector3(x + 0.5F - points[0].x, y + 0.5F - points[0].y, 1);
      if (weights.minCoeff() >= -1e-3F) visit(cv::Point(x, y), weights);
    }
  }
}

/// Spreads the painted texels a little, so that no seams show, and fills the rest with their mean.
void fill_unpainted(cv::Mat3b& texture, cv::Mat1b painted) {
  const cv::Scalar mean = cv::mean(texture, painted);
  for (int round = 0; round < 6; ++round) {
    grown(texture, 3).copyTo(texture, ~painted);
    painted = grown(painted, 3);
  }
  texture.setTo(mean, ~painted);
}

}  // namespace

Mesh textured(const Mesh& bare, std::span<const Portrait> portraits) {
  std::vector<Witness> witnesses(portraits.size());
  parallel_for(portraits.size(),
               [&](int index) { witnesses[index] = witness_of(portraits[index], bare); });
  const std::vector<Vector3> normals = vertex_normals(bare);
  Mesh mesh = unwrapped(bare, texture_side);

  struct Texel {
    cv::Point at;
    Vector3 place;
    Vector3 normal;
  };
  std::vector<Texel> texels;
  cv::Mat1b claimed = cv::Mat1b::zeros(texture_side, texture_side);
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    Matrix3 places;
    Matrix3 facings;
    for (int corner = 0; corner < 3; ++corner) {
      places.col(corner) = bare.vertices[bare.triangles[index][corner]].position();
      facings.col(corner) = normals[bare.triangles[index][corner]];
    }
    for_each_texel(mesh, mesh.triangles[index], [&](cv::Point at, const Vector3& weights) {
      if (std::exchange(claimed(at), 1) == 0)
        texels.push_back({at, places * weights, (facings * weights).normalized()});
    });
  }
  cv::Mat3b texture = cv::Mat3b::zeros(claimed.size());
  cv::Mat1b painted = cv::Mat1b::zeros(claimed.size());
  parallel_for(texels.size(), [&](int index) {
    if (const auto colour = colour_at(texels[index].place, texels[index].normal, witnesses)) {
      texture(texels[index].at) = *colour;
      painted(texels[index].at) = 255;
    }
  });
  fill_unpainted(texture, painted);
  mesh.textures = {texture};
  return mesh;
}

}  // namespace tangible
