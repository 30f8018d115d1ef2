#include "tool/track/launch.hpp"

#include "core/file_error.hpp"
#include "install_layout.hpp"

namespace tangible {

void load_own_plugin() {
  namespace fs = std::filesystem;
  gst_init(nullptr, nullptr);
  const fs::path folder = fs::canonical("/proc/self/exe").parent_path();
  const fs::path name = "libgsttangible.so";
  const fs::path file = fs::exists(folder / name)
                            ? folder / name
                            : (folder / tool_to_plugin / name).lexically_normal();
  g_autoptr(GError) error = nullptr;
  g_autoptr(GstPlugin) plugin = gst_plugin_load_file(file.c_str(), &error);
  if (plugin == nullptr)
    throw FileError(file, error != nullptr ? error->message : "cannot be loaded");
}

GstElement* make_bin(const std::string& description) {
  g_autoptr(GError) error = nullptr;
  GstElement* bin = gst_parse_bin_from_description_full(description.c_str(), TRUE, nullptr,
                                                        GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (bin == nullptr) throw std::runtime_error(error->message);
  return bin;
}

}  // namespace tangible
