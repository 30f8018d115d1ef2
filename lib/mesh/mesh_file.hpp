#pragma once

#include <filesystem>

#include "geometry/mesh.hpp"

namespace tangible {

/// By its name's ending.
bool is_mesh_file(const std::filesystem::path& file);

/// An OBJ, PLY, STL or glTF file as it is, but for textures, which are made smaller. Without
/// `with_colours` it is plain grey, and needs no materials or textures. Throws FileError.
Mesh import_mesh(const std::filesystem::path& file, bool with_colours = true);

/// Stops short of `triangles` rather than change the shape visibly.
void simplify(Mesh& mesh, std::size_t triangles);

}  // namespace tangible
