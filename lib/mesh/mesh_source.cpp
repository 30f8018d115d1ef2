#include "mesh/mesh_source.hpp"

#include <opencv2/imgproc.hpp>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "train/image_file.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr int max_texture_side = 512;

}  // namespace

fs::path find_in(const fs::path& folder, const std::string& name) {
  std::error_code unreadable;
  if (fs::exists(folder / name, unreadable)) return folder / name;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    if (lower_case(entry.path().filename()) == lower_case(name)) return entry.path();
  }
  return {};
}

MeshSource::MeshSource(fs::path file, bool with_colours)
    : file(std::move(file)),
      bytes(read_file(this->file, max_megabytes)),
      with_colours(with_colours) {}

void MeshSource::refuse(const std::string& cause) const { throw FileError(file, cause); }

void MeshSource::add_polygon(std::span<const Mesh::Vertex> corners) {
  if (corners.size() < 3) return;
  require(mesh.triangles.size() + corners.size() - 2 <= max_triangles,
          "the mesh has more than 10 million triangles");
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (Mesh::Vertex vertex : corners) {
    if (!with_colours || vertex.texture >= 0) vertex.colour = plain_grey;
    if (vertex.texture < 0) vertex.uv = {};
    require((vertex.position().array().abs() < 1e9F).all() &&
                std::abs(vertex.uv[0]) + std::abs(vertex.uv[1]) < 1e4F &&
                Vector3(vertex.colour.data()).allFinite(),
            "a vertex is not a number, or out of range");
    for (float& value : vertex.colour) value = std::clamp(value, 0.0F, 255.0F);
    mesh.vertices.push_back(vertex);
  }
  for (std::uint32_t corner = 2; corner < corners.size(); ++corner)
    mesh.triangles.push_back({first, first + corner - 1, first + corner});
}

fs::path MeshSource::find(const std::string& stated) const {
  fs::path path = portable_path(trimmed(stated));
  std::error_code unreadable;
  if (path.is_absolute() && fs::is_regular_file(path, unreadable)) return path;
  // Ever shorter ends of the path, from the mesh's folder, and then the usual folder of textures.
  constexpr std::size_t most_parts = 16;
  const fs::path relative = path.relative_path();
  std::vector<fs::path> parts(relative.begin(), relative.end());
  if (parts.size() > most_parts) parts.erase(parts.begin(), parts.end() - most_parts);
  const auto follow = [&](std::span<const fs::path> way) {
    fs::path place = fs::absolute(file).parent_path();
    for (const fs::path& part : way) place = place.empty() ? place : find_in(place, part);
    return fs::is_regular_file(place, unreadable) ? place : fs::path();
  };
  for (std::size_t first = 0; first < parts.size(); ++first) {
    if (fs::path found = follow(std::span(parts).subspan(first)); !found.empty()) return found;
  }
  return follow(std::array{fs::path("textures"), path.filename()});
}

fs::path MeshSource::require_paint(const std::string& stated) const {
  if (fs::path found = find(stated); !found.empty()) return found;
  refuse("needs '" + trimmed(stated) +
         "', which is not there. Put it beside the mesh, or enrol the shape alone with "
         "--shape-only");
}

int MeshSource::add_texture_file(const std::string& stated) {
  if (!textures_by_name_.contains(stated))
    textures_by_name_[stated] = add_texture(read_texture(require_paint(stated)));
  return textures_by_name_[stated];
}

int MeshSource::add_texture(const cv::Mat3b& bgr) {
  require(mesh.textures.size() < max_textures, "the mesh has more than 1,000 textures");
  cv::Mat3b& rgb = mesh.textures.emplace_back();
  cv::resize(bgr, rgb, {std::min(bgr.cols, max_texture_side), std::min(bgr.rows, max_texture_side)},
             0, 0, cv::INTER_AREA);
  cv::cvtColor(rgb, rgb, cv::COLOR_BGR2RGB);
  return static_cast<int>(mesh.textures.size()) - 1;
}

}  // namespace tangible
