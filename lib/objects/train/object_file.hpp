#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "objects/object_model.hpp"

namespace tangible {

const std::map<std::string, float>& metres_by_unit();

struct LoadedObject {
  KnownObject object;
  bool units_were_guessed = false;  ///< as millimetres, since metres made no sense
};

/// Reads a mesh file or a folder with one, and any object.json that belongs to it. The mesh is
/// reduced to what tracking can see. Throws FileError.
LoadedObject load_object(const std::filesystem::path& path, std::optional<float> metres_per_unit,
                         bool with_colours = true);

}  // namespace tangible
