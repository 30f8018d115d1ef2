#include "objects/scan/scan_folder.hpp"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include <map>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "geometry/pose_json.hpp"
#include "objects/scan/contact_sheet.hpp"
#include "objects/sheet/sheet.hpp"
#include "objects/train/jpeg.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr const char* pose_name = "object_on_board.json";
constexpr std::array<const char*, 6> file_names{"model.obj",   "model.mtl", "texture.jpg",
                                                "object.json", pose_name,   contact_sheet_name};

/// With links followed, and no slash at its end.
fs::path real_path(const fs::path& folder) {
  return (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
}

/// A place that seams split is written once, so that other programs see a closed surface.
std::string obj_of(const Mesh& mesh) {
  std::string text = "mtllib model.mtl\nusemtl scan\n";
  std::map<std::array<float, 3>, std::size_t> places;
  for (const auto& [place, colour, uv, texture] : mesh.vertices) {
    if (places.try_emplace(place, places.size() + 1).second)
      text += cv::format("v %.6f %.6f %.6f\n", place[0], place[1], place[2]);
    text += cv::format("vt %.5f %.5f\n", uv[0], 1 - uv[1]);
  }
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    text += 'f';
    for (const std::uint32_t vertex : triangle)
      text += cv::format(" %zu/%u", places.at(mesh.vertices[vertex].place), vertex + 1);
    text += '\n';
  }
  return text;
}

std::string description_of(const Mesh& mesh, const ScanMarks& marks) {
  nlohmann::ordered_json json{{"units", "m"}, {"symmetry_axis", nullptr}, {"pointer", nullptr}};
  if (marks.symmetry_axis)
    json["symmetry_axis"] = precisely(principal_axis(mesh, *marks.symmetry_axis));
  if (marks.tip) {
    const auto [tip, direction] = pointer_along(mesh, principal_axis(mesh, *marks.tip));
    json["pointer"] = {{"tip", precisely(tip)}, {"direction", precisely(direction)}};
  }
  return json.dump() + '\n';
}

/// Puts `made` in the place of `folder`, and any earlier one in `made` or `retired`.
void swap_in(const fs::path& made, const fs::path& folder, const fs::path& retired) {
  // In one step, where the file system can, so that no kill finds the folder away.
  if (renameat2(AT_FDCWD, made.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0) return;
  const bool replaces = fs::exists(folder);
  if (replaces) fs::rename(folder, retired);
  std::error_code failure;
  fs::rename(made, folder, failure);
  if (!failure) return;
  if (replaces) fs::rename(retired, folder);
  throw FileError(folder, failure.message());
}

}  // namespace

void require_scan_folder(const fs::path& folder) {
  if (access(real_path(folder).parent_path().c_str(), W_OK) != 0)
    throw FileError(folder, std::string("cannot write in its folder: ") + g_strerror(errno));
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw FileError(folder, "exists and is not a folder");
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (!fs::exists(folder / pose_name) || std::ranges::count(file_names, name) == 0)
      throw FileError(folder, "holds '" + name + "', which no scan wrote: choose another folder");
  }
}

void save_scan(const Scan& scan, const ScanMarks& marks, const fs::path& folder) {
  require_scan_folder(folder);
  const std::array<std::string, file_names.size()> contents{
      obj_of(scan.mesh),
      "newmtl scan\nKd 1 1 1\nmap_Kd texture.jpg\n",
      jpeg_of(scan.mesh.textures[0]),
      description_of(scan.mesh, marks),
      json_of_pose(sheet::table_to_board() * scan.mesh_to_table).dump() + '\n',
      jpeg_of(contact_sheet(scan))};
  std::string staging = real_path(folder).parent_path() / ".scan-XXXXXX";
  if (g_mkdtemp(staging.data()) == nullptr) throw FileError(folder, g_strerror(errno));
  try {
    const fs::path made = fs::path(staging) / "new";
    fs::create_directory(made);
    for (std::size_t index = 0; index < contents.size(); ++index)
      write_file(made / file_names[index], contents[index]);
    swap_in(made, real_path(folder), fs::path(staging) / "old");
  } catch (...) {
    fs::remove_all(fs::path(staging) / "new");
    rmdir(staging.c_str());
    throw;
  }
  fs::remove_all(staging);
}

}  // namespace tangible
