#pragma once

#include <filesystem>
#include <string>

namespace tangible {

/// The user's file if `chosen` is not empty, else the shipped model of that name. That is found
/// from the plugin's or library's own place, so an installed tree can be moved.
std::filesystem::path model_path(const std::string& chosen, const char* shipped_name);

}  // namespace tangible
