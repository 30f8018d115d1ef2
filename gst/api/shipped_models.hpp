#pragma once

#include <filesystem>

namespace tangible {

/// It is found from the plugin's or library's own place, so an installed tree can be moved.
std::filesystem::path shipped_models_folder();

}  // namespace tangible
