#include "objects/scan/scan.hpp"

#include <Eigen/Eigenvalues>
#include <opencv2/imgproc.hpp>

#include "geometry/median.hpp"
#include "mesh/mesh_file.hpp"
#include "objects/scan/fusion.hpp"
#include "objects/scan/outlines.hpp"
#include "objects/scan/texturing.hpp"
#include "objects/sheet/calibrate.hpp"
#include "objects/sheet/sheet.hpp"

namespace tangible {
namespace {

constexpr std::size_t least_views = 16;
constexpr float tallest = 0.24F;
constexpr float overhang = 0.02F;
constexpr float smallest = 0.012F;
constexpr float search_step = 0.002F;
constexpr float search_pixel = 0.001F;
/// These bound the time and memory, whatever the object's size and the video's.
constexpr float pixels_on_object = 50000;
constexpr float most_voxels = 3e6F;
constexpr std::size_t most_triangles = 5000;

/// Throws FootageError if too many are unseen.
std::vector<std::string> unseen_sides(const std::vector<SheetView>& views) {
  const std::array<std::pair<const char*, Vector3>, 4> sides{{{"front", -Vector3::UnitY()},
                                                              {"right", Vector3::UnitX()},
                                                              {"back", Vector3::UnitY()},
                                                              {"left", -Vector3::UnitX()}}};
  const auto is_seen = [&](const Vector3& direction, float within) {
    return std::ranges::any_of(views, [&](const SheetView& view) {
      return angle_between(view.eye(), direction) < within;
    });
  };
  std::vector<std::string> unseen;
  std::string list;
  for (const auto& [name, outwards] : sides) {
    if (is_seen(outwards + 0.5F * Vector3::UnitZ(), 40 * degree)) continue;
    list += (unseen.empty() ? "" : ", ") + std::string(name);
    unseen.emplace_back(name);
  }
  const std::string advice = ": walk slowly all the way around the object, once low and once high";
  if (unseen.size() > 1)
    throw FootageError("too few sides were seen (missing: " + list + ")" + advice);
  if (views.size() < least_views)
    throw FootageError(cv::format("too few sharp views, only %zu", views.size()) + advice);
  if (!is_seen(Vector3::UnitZ(), 50 * degree)) unseen.emplace_back("top");
  unseen.emplace_back("underside");
  return unseen;
}

void require_object(const Bounds& solid) {
  if (solid.isEmpty() || solid.sizes().maxCoeff() < smallest || solid.max().z() < search_step) {
    throw FootageError(
        "no object was found on the sheet: stand one in its middle that is opaque and over 2 cm "
        "long, and leave it there while you film");
  }
}

/// No smaller than the video's own, at the object.
float pixel_size_for(const Bounds& bounds, const std::vector<SheetView>& views,
                     const Camera& camera) {
  std::vector<float> own;
  own.reserve(views.size());
  for (const SheetView& view : views)
    own.push_back(1 / camera.pixels_per_metre(view.table_to_camera * bounds.center()));
  const Vector3 sides = bounds.sizes();
  const float mean_outline = sides.dot(Vector3(sides.y(), sides.z(), sides.x())) / 2;
  return std::max(median(own), std::sqrt(mean_outline / pixels_on_object));
}

Pose natural_frame(const Mesh& mesh) {
  std::vector<Point> footprint;
  float top = 0;
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    footprint.emplace_back(1000 * vertex.place[0], 1000 * vertex.place[1]);
    top = std::max(top, vertex.place[2]);
  }
  const cv::RotatedRect box = cv::minAreaRect(footprint);
  const float heading =
      std::remainder(box.angle + (box.size.width < box.size.height ? 90 : 0), 180.0F);
  return pose_of(rotation_by(Vector3::UnitZ() * heading * degree),
                 {box.center.x / 1000, box.center.y / 1000, top / 2});
}

}  // namespace

Scan scan_object(std::vector<SheetView> views, std::optional<Camera> camera,
                 const Progress& progress) {
  Scan scan;
  scan.unseen_sides = unseen_sides(views);
  if (!camera) {
    camera = calibrate(views).camera;
    progress("Calibrating", 1);
  }
  locate_with_known(views, *camera);

  std::vector<Portrait>& portraits = scan.portraits;
  portraits.resize(views.size());
  parallel_for(views.size(), [&](int index) {
    portraits[index] = Portrait::whole(views[index], *camera, search_pixel);
  });
  const Backdrop backdrop(portraits);
  separate(portraits, backdrop);
  const Vector3 reach(sheet::width / 2 + overhang, sheet::height / 2 + overhang, tallest);
  const Bounds searched(Vector3(-reach.x(), -reach.y(), 0), reach);
  Bounds bounds = carve(portraits, searched, search_step).solid_bounds();
  require_object(bounds);
  bounds = {bounds.min() - Vector3::Constant(3 * search_step),
            bounds.max() + Vector3::Constant(3 * search_step)};
  bounds.min().z() = 0;
  progress("Finding the object", 1);

  const float pixel_size = pixel_size_for(bounds, views, *camera);
  parallel_for(views.size(), [&](int index) {
    portraits[index] = Portrait::close_up(views[index], *camera, bounds, pixel_size);
  });
  views.clear();
  separate(portraits, backdrop);
  Volume solid = carve(portraits, bounds,
                       std::max(1.5F * pixel_size, std::cbrt(bounds.volume() / most_voxels)));
  require_object(solid.solid_bounds());
  progress("Carving its outlines", 1);

  solid = fuse(match_views(portraits, solid, pixel_size), solid, pixel_size);
  trim_skirt(portraits, solid);
  solid.smooth();
  solid.keep_standing_piece();
  require_object(solid.solid_bounds());
  if (!searched.contains(solid.solid_bounds()))
    scan.advice.emplace_back(
        "The object reaches beyond the sheet or above 24 cm, and may be cut off.");
  progress("Matching its surface", 1);

  Mesh bare = solid.surface();
  simplify(bare, most_triangles);
  scan.mesh = textured(bare, portraits);
  scan.mesh_to_table = natural_frame(bare);
  scan.mesh.move(scan.mesh_to_table.inverse());
  progress("Painting it", 1);
  return scan;
}

Vector3 principal_axis(const Mesh& mesh, const Vector3& rough) {
  Eigen::Matrix4f moments = Eigen::Matrix4f::Zero();
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = mesh.corners(triangle);
    for (const Vector3& middle : {Vector3((a + b) / 2), Vector3((b + c) / 2), Vector3((c + a) / 2)})
      moments +=
          (b - a).cross(c - a).norm() * middle.homogeneous() * middle.homogeneous().transpose();
  }
  moments /= moments(3, 3);
  const Vector3 mean = moments.col(3).head<3>();
  Eigen::SelfAdjointEigenSolver<Matrix3> solver;
  solver.computeDirect(moments.topLeftCorner<3, 3>() - mean * mean.transpose());
  // Only a long object can lie askew, as a screwdriver does on its handle.
  const Vector3 longest = solver.eigenvectors().col(2);
  const float along = longest.dot(rough);
  if (solver.eigenvalues()[2] < 4 * solver.eigenvalues()[1] || std::abs(along) < 0.8F) return rough;
  return along > 0 ? longest : Vector3(-longest);
}

KnownObject::Pointer pointer_along(const Mesh& mesh, const Vector3& direction) {
  constexpr float tip_length = 0.002F;
  float end = -INFINITY;
  for (const Mesh::Vertex& vertex : mesh.vertices)
    end = std::max(end, direction.dot(vertex.position()));
  Bounds tip;
  for (const Mesh::Vertex& vertex : mesh.vertices) {
    if (direction.dot(vertex.position()) > end - tip_length) tip.extend(vertex.position());
  }
  return {tip.center() + direction * (end - direction.dot(tip.center())), direction};
}

}  // namespace tangible
