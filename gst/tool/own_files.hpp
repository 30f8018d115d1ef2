#pragma once

#include <filesystem>

#include "install_layout.hpp"

namespace tangible {

/// The plugin or a module: beside this program in the build tree, or else where it is installed.
inline std::filesystem::path own_file(const char* name) {
  const auto folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  return std::filesystem::exists(folder / name)
             ? folder / name
             : (folder / tool_to_plugin / name).lexically_normal();
}

}  // namespace tangible
