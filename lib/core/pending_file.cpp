#include "core/pending_file.hpp"

#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

#include "core/file_error.hpp"
#include "core/files.hpp"

namespace tangible {

PendingFile::PendingFile(std::filesystem::path destination) : destination_(std::move(destination)) {
  require_writable(destination_);
  std::string name = destination_.string() + ".part-XXXXXX";
  const int file = g_mkstemp_full(name.data(), O_WRONLY, 0666);
  if (file < 0) throw FileError(destination_, g_strerror(errno));
  close(file);
  draft_ = name;
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void PendingFile::commit() {
  // A full disk may show only now, and a power cut must not leave the name on an empty file.
  const int file = open(draft_.c_str(), O_WRONLY | O_CLOEXEC);
  const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
  if (file >= 0) close(file);
  if (cause != 0) throw FileError(destination_, g_strerror(cause));
  std::error_code failure;
  std::filesystem::rename(draft_, destination_, failure);
  if (failure) throw FileError(destination_, failure.message());
  draft_.clear();
}

}  // namespace tangible
