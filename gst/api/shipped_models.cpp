#include "api/shipped_models.hpp"

#include <dlfcn.h>

#include "install_layout.hpp"

namespace tangible {

std::filesystem::path shipped_models_folder() {
  namespace fs = std::filesystem;
  Dl_info module{};
  dladdr(reinterpret_cast<void*>(&shipped_models_folder), &module);
  const fs::path file = fs::canonical(module.dli_fname);
  const bool in_library = file.filename().string().starts_with("libtangible.");
  const fs::path built = file.parent_path() / (in_library ? "." : "..") / "lib" / "models";
  const fs::path installed =
      file.parent_path() / (in_library ? library_to_models : plugin_to_models);
  return (fs::exists(built) ? built : installed).lexically_normal();
}

}  // namespace tangible
