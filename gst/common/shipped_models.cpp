#include "common/shipped_models.hpp"

#include <dlfcn.h>

#include "install_layout.hpp"

namespace tangible {

std::filesystem::path model_path(const std::string& chosen, const char* shipped_name) {
  namespace fs = std::filesystem;
  if (!chosen.empty()) return chosen;
  Dl_info module{};
  dladdr(reinterpret_cast<void*>(&model_path), &module);
  const fs::path file = fs::canonical(module.dli_fname);
  const bool in_library = file.filename().string().starts_with("libtangible.");
  const fs::path built =
      file.parent_path() / (in_library ? "." : "..") / "lib" / "models" / shipped_name;
  const fs::path installed =
      file.parent_path() / (in_library ? library_to_models : plugin_to_models) / shipped_name;
  return (fs::exists(built) ? built : installed).lexically_normal();
}

}  // namespace tangible
