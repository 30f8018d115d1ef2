#pragma once

#include <filesystem>

namespace tangible {

/// A file that is written bit by bit under another name, and appears whole or not at all.
class PendingFile {
 public:
  /// Throws FileError if it cannot be written.
  explicit PendingFile(std::filesystem::path destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  /// Removes the draft, unless it was committed.
  ~PendingFile();

  /// Where to write: an empty file beside the destination.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }
  /// To another name in the same folder.
  void redirect(std::filesystem::path destination) { destination_ = std::move(destination); }
  void commit();

 private:
  std::filesystem::path destination_;
  std::filesystem::path draft_;
};

}  // namespace tangible
