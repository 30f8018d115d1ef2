#include "core/json_file.hpp"

#include "core/file_error.hpp"
#include "core/files.hpp"

namespace tangible {

nlohmann::json read_json(const std::filesystem::path& path, std::size_t max_megabytes) {
  try {
    return nlohmann::json::parse(read_text(path, max_megabytes), nullptr, true,
                                 /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    throw FileError(path, std::string("not JSON: ") + error.what());
  }
}

}  // namespace tangible
