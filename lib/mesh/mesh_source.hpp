#pragma once

#include <bit>
#include <cstring>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "geometry/mesh.hpp"

namespace tangible {

/// A mesh file that is being read, and what the readers of all formats share. Every fault is thrown
/// as a FileError.
class MeshSource {
 public:
  static constexpr std::size_t max_megabytes = 512;
  static constexpr std::size_t max_triangles = 10'000'000;
  static constexpr std::size_t max_textures = 1000;
  static constexpr std::array<float, 3> plain_grey{178, 178, 178};

  MeshSource(std::filesystem::path file, bool with_colours);

  [[noreturn]] void refuse(const std::string& cause) const;
  void require(bool holds, const char* fault) const {
    if (!holds) refuse(fault);
  }

  /// Convex, and flat or nearly.
  void add_polygon(std::span<const Mesh::Vertex> corners);
  /// A file that the mesh names, perhaps by a path of the machine that it was made on. Empty if it
  /// is not there.
  [[nodiscard]] std::filesystem::path find(const std::string& stated) const;
  /// The same for one that its colours need.
  [[nodiscard]] std::filesystem::path require_paint(const std::string& stated) const;
  /// Both return its index in the mesh.
  int add_texture_file(const std::string& stated);
  int add_texture(const cv::Mat3b& bgr);

  const std::filesystem::path file;
  const std::string bytes;
  const bool with_colours;
  Mesh mesh;

 private:
  std::map<std::string, int> textures_by_name_;
};

void read_obj(MeshSource& source);
void read_ply(MeshSource& source);
void read_stl(MeshSource& source);
void read_gltf(MeshSource& source);

/// The file of that name in any letter case, or an empty path.
std::filesystem::path find_in(const std::filesystem::path& folder, const std::string& name);

template <class Number>
Number little_endian_at(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

/// Files give colours from 0 to 1 or to 255. This takes them to the second, by their highest.
inline float colour_gain_for(double highest) { return highest < 1.5 ? 255 : 1; }

}  // namespace tangible
