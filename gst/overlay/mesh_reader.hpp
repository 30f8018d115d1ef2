#pragma once

#include <filesystem>

#include "geometry/mesh.hpp"

namespace tangible {

/// Reads a mesh file through a module that is loaded on first use, since the mesh readers and image
/// codecs would slow the start of every pipeline. Throws if either cannot be read.
Mesh read_mesh(const std::filesystem::path& file);

}  // namespace tangible

/// The module's one function.
extern "C" [[gnu::visibility("default")]] void tangible_read_mesh(const char* file,
                                                                  tangible::Mesh* mesh);
