#include "core/files.hpp"

#include <glib.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/file_error.hpp"

namespace tangible {

namespace fs = std::filesystem;

void require_file(const fs::path& path, std::size_t max_megabytes) {
  std::error_code failure;
  const auto size = fs::file_size(path, failure);
  if (failure) throw FileError(path, failure.message());
  if (size > max_megabytes << 20U) {
    throw FileError(path, "larger than the limit of " + std::to_string(max_megabytes) + " MB");
  }
}

std::string read_file(const fs::path& path, std::size_t max_megabytes) {
  require_file(path, max_megabytes);
  g_autofree char* bytes = nullptr;
  g_autoptr(GError) error = nullptr;
  gsize size = 0;
  if (!g_file_get_contents(path.c_str(), &bytes, &size, &error)) {
    throw FileError(path, error->message);
  }
  return {bytes, size};
}

std::string read_text(const fs::path& path, std::size_t max_megabytes) {
  const std::string text = read_file(path, max_megabytes);
  if (!g_utf8_validate(text.data(), std::ssize(text), nullptr))
    throw FileError(path, "not UTF-8 text: save it with that encoding");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

fs::path portable_path(std::string stated) {
  std::ranges::replace(stated, '\\', '/');
  return stated;
}

void require_writable(const fs::path& path) {
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    throw FileError(path, "exists and is not a plain file");
  }
  // The mode is asked too, as the superuser may write to anything.
  if (fs::exists(path) &&
      (access(path.c_str(), W_OK) != 0 ||
       (fs::status(path).permissions() & fs::perms::owner_write) == fs::perms::none))
    throw FileError(path, "is read-only");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) {
    throw FileError(path, std::string("cannot write in its folder: ") + g_strerror(errno));
  }
}

void require_replaceable(const fs::path& path, const std::string& kind,
                         const std::function<bool(const fs::path&)>& is_earlier) {
  require_writable(path);
  if (!fs::exists(path) || fs::is_empty(path) || is_earlier(path)) return;
  throw FileError(path, "exists and is not " + kind +
                            ", so it is left as it is. Choose another name, or delete it first");
}

std::string read_ends(const fs::path& path) {
  constexpr std::streamoff most = 1 << 16;
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = std::max<std::streamoff>(file.tellg(), 0);
  const std::streamoff head = std::min(size, most);
  const std::streamoff tail = std::min(size - head, most);
  std::string bytes(head + tail, '\0');
  file.seekg(0).read(bytes.data(), head).seekg(size - tail).read(bytes.data() + head, tail);
  return file ? bytes : "";
}

bool has_maker_mark(const fs::path& path) {
  return read_ends(path).find(maker_mark) != std::string::npos;
}

void write_file(const fs::path& path, std::string_view bytes) {
  require_writable(path);
  g_autoptr(GError) error = nullptr;
  if (!g_file_set_contents(path.c_str(), bytes.data(), std::ssize(bytes), &error)) {
    throw FileError(path, error->message);
  }
}

}  // namespace tangible
