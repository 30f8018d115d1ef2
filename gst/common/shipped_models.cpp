#include "common/shipped_models.hpp"

#include <dlfcn.h>

namespace tangible {

std::filesystem::path model_path(const std::string& chosen, const char* shipped_name) {
  namespace fs = std::filesystem;
  if (!chosen.empty()) return chosen;
  Dl_info plugin{};
  dladdr(reinterpret_cast<void*>(&model_path), &plugin);
  const fs::path folder = fs::canonical(plugin.dli_fname).parent_path();
  const fs::path in_build_tree = folder / ".." / "lib" / "models" / shipped_name;
  return (fs::exists(in_build_tree) ? in_build_tree
                                    : folder / TANGIBLE_PLUGIN_TO_MODELS / shipped_name)
      .lexically_normal();
}

}  // namespace tangible
