#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "objects/object_model.hpp"

namespace tangible {

const std::map<std::string, float>& metres_by_unit();

/// A mesh file as it is, but for textures, which are made smaller. Throws FileError.
Mesh import_mesh(const std::filesystem::path& file);
/// Stops short of `triangles` rather than change the shape visibly.
void simplify(Mesh& mesh, std::size_t triangles);

struct LoadedObject {
  KnownObject object;
  bool units_were_guessed = false;  ///< as millimetres, since metres made no sense
};

/// Reads a mesh file, or a folder with a `model.*` mesh and perhaps an object.json. The mesh is
/// reduced to what tracking can see. Throws FileError.
LoadedObject load_object(const std::filesystem::path& path, std::optional<float> metres_per_unit);

}  // namespace tangible
