#pragma once

#include <filesystem>

#include "detect/cascade.hpp"
#include "hands/skin/skin_classifier.hpp"
#include "learn/network.hpp"

namespace tangible {

/// All that `tangible train-hands` learns.
struct HandModel {
  static constexpr ModelFormat format{"hands", 1};
  static constexpr const char* shipped_name = "hands.model";

  /// Both throw FileError.
  static HandModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;

  SkinModel skin;
  acf::Cascade cascade;
  Network verifier;
};

}  // namespace tangible
