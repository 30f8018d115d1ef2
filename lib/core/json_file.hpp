#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace tangible {

/// Comments are allowed. Throws FileError.
nlohmann::json read_json(const std::filesystem::path& path, std::size_t max_megabytes);

}  // namespace tangible
