#include "mesh/mesh_file.hpp"
#include "mesh_reader.hpp"

void tangible_read_mesh(const char* file, tangible::Mesh* mesh) {
  constexpr std::size_t most_triangles = 10000;
  *mesh = tangible::import_mesh(file);
  if (mesh->triangles.size() > most_triangles) tangible::simplify(*mesh, most_triangles);
}
