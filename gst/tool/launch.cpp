#include "tool/launch.hpp"

#include "core/file_error.hpp"
#include "tool/own_files.hpp"

namespace tangible {

void load_own_plugin() {
  gst_init(nullptr, nullptr);
  const std::filesystem::path file = own_file("libgsttangible.so");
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
