#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace tangible {

/// The keys of a small file that people and other tools write. A key is found under any of its
/// spellings, whatever its letter case and punctuation. Every fault is thrown as a FileError.
class Settings {
 public:
  /// From JSON, or by the name's ending from YAML or OpenCV's XML.
  static Settings read(const std::filesystem::path& path);
  Settings(const nlohmann::json& object, std::filesystem::path path);

  /// In lower case, with only its letters and digits.
  static std::string plain(const std::string& name);

  /// `spellings` are plain, with spaces between. Null counts as absent.
  std::optional<nlohmann::json> take(const std::string& spellings);
  /// The same, for a key that may stand under several of them at once.
  std::vector<nlohmann::json> take_all(const std::string& spellings);
  /// Refuses the file if a key was not taken that could change what it means: one that holds a
  /// number other than 0, or whose name suggests so. `harmless` is a pattern for the plain names of
  /// those that do not. `known` lists the usual keys.
  void refuse_others(const std::string& harmless, const std::string& known) const;

 private:
  struct Entry {
    std::string name;
    nlohmann::json value;
  };

  std::filesystem::path path_;
  std::map<std::string, Entry> entries_;  ///< by plain name
};

}  // namespace tangible
