#pragma once

#include <filesystem>

#include "detect/cascade.hpp"
#include "hands/skin/skin_classifier.hpp"
#include "learn/network.hpp"

namespace tangible {

/// All that `tangible train-hands` learns.
struct HandModel {
  static constexpr ModelFormat format{"hands", 1};

  /// The user's file, unless that is empty.
  static std::filesystem::path path_for(const std::string& chosen,
                                        const std::filesystem::path& shipped_models) {
    return chosen.empty() ? shipped_models / "hands.model" : std::filesystem::path(chosen);
  }

  /// Both throw FileError.
  static HandModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;

  SkinModel skin;
  acf::Cascade cascade;
  Network verifier;
};

}  // namespace tangible
