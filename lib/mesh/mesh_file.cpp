#include "mesh/mesh_file.hpp"

#include <meshoptimizer.h>

#include <map>

#include "core/file_error.hpp"
#include "core/text.hpp"
#include "mesh/mesh_source.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t vertex_size = sizeof(Mesh::Vertex);
constexpr float simplification_error = 0.002F;

using Reader = void (*)(MeshSource&);

Reader reader_for(const fs::path& file) {
  static const std::map<std::string, Reader> readers{{".obj", read_obj},
                                                     {".ply", read_ply},
                                                     {".stl", read_stl},
                                                     {".gltf", read_gltf},
                                                     {".glb", read_gltf}};
  const auto found = readers.find(lower_case(file.extension()));
  return found != readers.end() ? found->second : nullptr;
}

void weld_equal_vertices(Mesh& mesh) {
  std::uint32_t* indices = mesh.triangles[0].data();
  const std::size_t index_count = 3 * mesh.triangles.size();
  std::vector<unsigned> remap(mesh.vertices.size());
  const std::size_t distinct = meshopt_generateVertexRemap(
      remap.data(), indices, index_count, mesh.vertices.data(), mesh.vertices.size(), vertex_size);
  meshopt_remapIndexBuffer(indices, indices, index_count, remap.data());
  meshopt_remapVertexBuffer(mesh.vertices.data(), mesh.vertices.data(), mesh.vertices.size(),
                            vertex_size, remap.data());
  mesh.vertices.resize(distinct);
}

}  // namespace

bool is_mesh_file(const fs::path& file) { return reader_for(file) != nullptr; }

Mesh import_mesh(const fs::path& file, bool with_colours) {
  MeshSource source(file, with_colours);
  if (!is_mesh_file(file)) {
    source.refuse("meshes of the kind '" + file.extension().string() +
                  "' cannot be read. Convert it to glTF, OBJ, PLY or STL, as Blender can");
  }
  reader_for(file)(source);
  source.require(!source.mesh.triangles.empty(),
                 "the mesh has no triangles. If it is a point cloud, make a surface of it first, "
                 "as MeshLab's Screened Poisson filter does");
  weld_equal_vertices(source.mesh);
  return std::move(source.mesh);
}

void simplify(Mesh& mesh, std::size_t triangles) {
  weld_equal_vertices(mesh);
  std::uint32_t* indices = mesh.triangles[0].data();
  const std::size_t index_count = meshopt_simplify(
      indices, indices, 3 * mesh.triangles.size(), mesh.vertices[0].place.data(),
      mesh.vertices.size(), vertex_size, 3 * std::min(mesh.triangles.size(), triangles),
      simplification_error, 0, nullptr);
  mesh.vertices.resize(meshopt_optimizeVertexFetch(mesh.vertices.data(), indices, index_count,
                                                   mesh.vertices.data(), mesh.vertices.size(),
                                                   vertex_size));
  mesh.triangles.resize(index_count / 3);
}

}  // namespace tangible
