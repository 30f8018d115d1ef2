#include "core/json_file.hpp"

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace tangible {
namespace {

using nlohmann::json;

/// Values are moved, as copying a deeply nested one would overflow the stack.
void make_keys_plain(json& object, const std::filesystem::path& path) {
  json plain = json::object();
  for (auto& [key, value] : object.get_ref<json::object_t&>()) {
    if (!value.is_null() && !plain.emplace(lower_case(trimmed(key)), std::move(value)).second)
      throw FileError(path, "has '" + key + "' twice");
  }
  object = std::move(plain);
}

}  // namespace

json read_json(const std::filesystem::path& path, std::size_t max_megabytes) {
  try {
    return json::parse(read_text(path, max_megabytes), nullptr, true, /*ignore_comments=*/true);
  } catch (const json::exception& error) {
    throw FileError(path, std::string("not JSON: ") + error.what());
  }
}

json read_settings(const std::filesystem::path& path) {
  json settings = read_json(path, 1);
  if (!settings.is_object()) throw FileError(path, "must hold one JSON object");
  make_keys_plain(settings, path);
  for (json& value : settings) {
    if (value.is_object()) make_keys_plain(value, path);
  }
  return settings;
}

}  // namespace tangible
