#include "overlay/mesh_reader.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace tangible {
namespace {

namespace fs = std::filesystem;

decltype(&tangible_read_mesh) load_reader() {
  constexpr const char* name = "tangible-meshes.module";
  Dl_info plugin{};
  dladdr(reinterpret_cast<void*>(&load_reader), &plugin);
  const fs::path folder = fs::canonical(plugin.dli_fname).parent_path();
  const fs::path in_build_tree = folder / ".." / "gst" / "overlay" / name;
  const fs::path path = fs::exists(in_build_tree) ? in_build_tree : folder / name;
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = module != nullptr ? dlsym(module, "tangible_read_mesh") : nullptr;
  if (function == nullptr)
    throw std::runtime_error(std::string("mesh files cannot be read: ") + dlerror());
  return reinterpret_cast<decltype(&tangible_read_mesh)>(function);
}

}  // namespace

Mesh read_mesh(const fs::path& file) {
  static const auto reader = load_reader();
  Mesh mesh;
  reader(file.c_str(), &mesh);
  return mesh;
}

}  // namespace tangible
