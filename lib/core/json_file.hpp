#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace tangible {

/// Comments are allowed. Both throw FileError.
nlohmann::json read_json(const std::filesystem::path& path, std::size_t max_megabytes);

/// A small object that people edit. Its keys come in lower case, without those that are null.
nlohmann::json read_settings(const std::filesystem::path& path);

}  // namespace tangible
