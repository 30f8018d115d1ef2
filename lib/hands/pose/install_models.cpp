#include "hands/pose/install_models.hpp"

#include <archive.h>
#include <glib.h>

#include <array>
#include <map>
#include <memory>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "hands/pose/pose_models.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

constexpr const char* package = "@mediapipe/hands@0.4.1675469240";
constexpr std::size_t max_entry_bytes = 8 << 20;
constexpr std::int64_t max_unpacked_bytes = 256 << 20;
constexpr int max_depth = 3;
constexpr int max_files = 20000;

using Found = std::map<const PoseModels::File*, std::string>;
const std::array wanted{&PoseModels::palm_file, &PoseModels::landmark_file};

/// A file that is no archive reads as an archive of itself.
void search_file(const fs::path& path, Found& found) {
  require_file(path, max_unpacked_bytes >> 20);
  const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(),
                                                                      archive_read_free);
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_format_tar(reader.get());
  archive_read_support_format_raw(reader.get());
  if (archive_read_open_filename(reader.get(), path.c_str(), 1 << 16) != ARCHIVE_OK) return;
  std::string bytes(max_entry_bytes, 0);
  archive_entry* entry = nullptr;
  while (archive_filter_bytes(reader.get(), 0) < max_unpacked_bytes &&
         archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK) {
    const auto size = archive_read_data(reader.get(), bytes.data(), bytes.size());
    if (size < 0 || size == std::ssize(bytes)) return;
    for (const PoseModels::File* file : wanted) {
      if (static_cast<std::size_t>(size) < file->size) continue;
      // The package keeps the palm network at the end of a larger file.
      const std::string_view tail(&bytes[size - file->size], file->size);
      if (file->matches(tail)) found[file] = tail;
    }
  }
}

void search_folder(const fs::path& folder, Found& found) {
  int files = 0;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end && found.size() < wanted.size(); ++entry) {
    if (++files > max_files)
      throw FileError(folder, "too many files to search: name the package's own folder");
    if (entry.depth() == max_depth) entry.disable_recursion_pending();
    const fs::path kind = entry->path().extension();
    if ((kind == ".tflite" || kind == ".data" || kind == ".tgz") && entry->is_regular_file() &&
        entry->file_size() <= max_unpacked_bytes)
      search_file(entry->path(), found);
  }
}

}  // namespace

bool pose_models_are_whole(const fs::path& folder) {
  return std::ranges::all_of(
      wanted, [&](const PoseModels::File* file) { return file->read_from(folder).has_value(); });
}

void install_pose_models(const fs::path& source, const fs::path& folder) {
  Found found;
  if (fs::is_directory(source)) {
    search_folder(source, found);
  } else {
    search_file(source, found);
  }
  for (const PoseModels::File* file : wanted) {
    if (!found.contains(file) && (found.empty() || !file->read_from(folder)))
      throw FileError(source, std::string("it does not hold a whole ") + file->name +
                                  " of the npm package " + package);
  }
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw FileError(folder, failure.message());
  for (const auto& [file, bytes] : found) write_file(folder / file->name, bytes);
}

void download_pose_models(const fs::path& folder) {
  const auto failure = [](const std::string& cause) {
    return std::runtime_error(std::string("npm could not fetch ") + package + ": " + cause +
                              "\nInstall npm and go online, or fetch the package elsewhere and "
                              "run: tangible get-models FILE");
  };
  g_autoptr(GError) error = nullptr;
  const std::unique_ptr<char, void (*)(char*)> scratch(g_dir_make_tmp("tangible-XXXXXX", &error),
                                                       [](char* path) {
                                                         std::error_code ignored;
                                                         fs::remove_all(path, ignored);
                                                         g_free(path);
                                                       });
  std::array<const char*, 7> command{
      "npm", "pack", "--ignore-scripts", "--loglevel=error", "--fetch-retries=0", package, nullptr};
  int status = 0;
  if (!scratch ||
      !g_spawn_sync(scratch.get(), const_cast<char**>(command.data()), nullptr,
                    static_cast<GSpawnFlags>(G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL),
                    nullptr, nullptr, nullptr, nullptr, &status, &error) ||
      !g_spawn_check_wait_status(status, &error))
    throw failure(error->message);
  install_pose_models(scratch.get(), folder);
}

}  // namespace tangible
