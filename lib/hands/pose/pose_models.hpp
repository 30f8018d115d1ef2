#pragma once

#include <filesystem>
#include <optional>

#include "hands/infer/layer_graph.hpp"

namespace tangible {

enum class HandEngine { automatic, classic, neural };

/// Google's palm and landmark networks, which users install with `tangible get-models`.
struct PoseModels {
  struct File {
    [[nodiscard]] bool matches(std::string_view bytes) const;
    /// None unless it is there and whole.
    [[nodiscard]] std::optional<std::string> read_from(const std::filesystem::path& folder) const;

    const char* name;
    std::size_t size;
    const char* sha256;
  };
  static const File palm_file;
  static const File landmark_file;

  /// In the user's data folder.
  static std::filesystem::path usual_folder();
  /// The usual folder, unless another was chosen.
  static std::filesystem::path folder_for(const std::string& chosen);
  static std::string command_to_fill(const std::filesystem::path& folder);
  /// Whether either file is there, whole or not.
  static bool are_in(const std::filesystem::path& folder);
  /// Throws a FileError that names the command that mends the fault.
  static PoseModels load(const std::filesystem::path& folder);

  /// None for the classic engine, which is also the automatic one where no networks can run.
  static std::optional<PoseModels> for_engine(HandEngine engine, const std::string& chosen_folder);

  LayerGraph palm;
  LayerGraph landmarks;
};

}  // namespace tangible
