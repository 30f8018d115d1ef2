#include "objects/augment/virtual_meshes.hpp"

#include <utility>

namespace tangible {
namespace {

constexpr float nearest_depth = 0.01F;
/// Larger sprites are not drawn at twice their size, as their jagged edges hardly show.
constexpr int most_smoothed_area = 400 * 400;

Eigen::Affine3f to_z_up(bool is_y_up) {
  return Eigen::Affine3f(Eigen::AngleAxisf(is_y_up ? 90 * degree : 0, Vector3::UnitX()));
}

Eigen::Affine3f fitted(const Mesh& virtual_mesh, const TrackedObject& real) {
  const Bounds mesh = virtual_mesh.bounds().transformed(to_z_up(virtual_mesh.is_y_up));
  const Bounds object = real.bounds.transformed(to_z_up(real.is_y_up));
  const auto base = [](const Bounds& box) {
    return Vector3(box.center().x(), box.center().y(), box.min().z());
  };
  const float length = std::max(mesh.sizes().head<2>().maxCoeff(), mesh.sizes().z() / 3);
  return to_z_up(real.is_y_up).inverse() * Eigen::Translation3f(base(object)) *
         Eigen::Scaling(object.sizes().head<2>().maxCoeff() / std::max(length, 1e-9F)) *
         Eigen::Translation3f(-base(mesh)) * to_z_up(virtual_mesh.is_y_up);
}

/// Averages blocks of RGBA into BGRA. OpenCV's resize would wake its thread pool.
cv::Mat4b reduced(const cv::Mat4b& rgba, int block, bool lit) {
  const cv::Vec4i glow(255, 225, 60, 255);
  cv::Mat4b bgra(rgba.size() / block);
  for (int y = 0; y < bgra.rows; ++y) {
    for (int x = 0; x < bgra.cols; ++x) {
      cv::Vec4i sum;
      for (int part = 0; part < block * block; ++part)
        sum += cv::Vec4i(rgba(y * block + part / block, x * block + part % block));
      if (lit) sum = (sum * 3 + glow * sum[3] * 2 / 255) / 5;
      bgra(y, x) = cv::Vec4i(sum[2], sum[1], sum[0], sum[3]) / (block * block);
    }
  }
  return bgra;
}

}  // namespace

VirtualMeshes::Sprite VirtualMeshes::draw(const Recipe& recipe, const Camera& camera) {
  // Each vertex moves to where an ideal camera sees it as the real one does.
  Mesh mesh = *recipe.mesh;
  mesh.move(Eigen::Affine3f(recipe.mesh_to_camera));
  std::vector<Point> pixels;
  for (Mesh::Vertex& vertex : mesh.vertices) {
    const float depth = vertex.place[2];
    if (depth < nearest_depth) return {};
    pixels.push_back(camera.project(vertex.position()));
    const Point flat = (pixels.back() - camera.middle) / camera.focal.x;
    vertex.place = {flat.x * depth, flat.y * depth, depth};
  }
  const cv::Rect area = cells_under(bounding_box(pixels), 1, camera.size);
  if (area.empty()) return {};
  const int block = area.area() <= most_smoothed_area ? 2 : 1;
  rasteriser_.draw(mesh, {Pose::Identity(), camera.focal.x * block,
                          (camera.middle - Point(area.tl())) * block, area.size() * block});
  Light light;
  light.ambient = 0.45F;
  return {0, reduced(rasteriser_.shade(light), block, recipe.lit), area.tl()};
}

std::vector<VirtualMeshes::Sprite> VirtualMeshes::render(const Objects& objects,
                                                         const Bindings& bindings, bool fit,
                                                         cv::Size frame) {
  std::multimap<float, const TrackedObject*, std::greater<>> by_distance;
  for (const TrackedObject& object : objects.list)
    by_distance.emplace((object.mesh_to_camera * object.bounds.center()).norm(), &object);
  auto earlier = std::exchange(drawn_, {});
  std::vector<Sprite> sprites;
  for (const auto& [distance, object] : by_distance) {
    const auto mesh = bindings.mesh_of(*object);
    if (!mesh) continue;
    const Camera camera = objects.camera.scaled_to(frame);
    const Eigen::Affine3f mesh_to_object =
        fit ? fitted(*mesh, *object) : Eigen::Affine3f::Identity();
    const Recipe recipe{mesh, (object->mesh_to_camera * mesh_to_object).matrix(), frame,
                        camera.focal,
                        std::ranges::count(objects.pointing, object->id, &Pointing::target_id) > 0};
    const auto kept = earlier.find(object->id);
    Sprite sprite = kept != earlier.end() && kept->second.first == recipe ? kept->second.second
                                                                          : draw(recipe, camera);
    sprite.id = object->id;
    drawn_.try_emplace(object->id, recipe, sprite);
    sprites.push_back(sprite);
  }
  return sprites;
}

}  // namespace tangible
