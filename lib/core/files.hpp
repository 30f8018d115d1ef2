#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tangible {

/// Throws FileError unless `path` is a regular file of at most `max_megabytes`.
void require_file(const std::filesystem::path& path, std::size_t max_megabytes);

/// The bytes of a file that passes require_file.
std::string read_file(const std::filesystem::path& path, std::size_t max_megabytes);

/// The same for UTF-8 text, without any byte-order mark.
std::string read_text(const std::filesystem::path& path, std::size_t max_megabytes);

/// A path that a file states, which may have been written on Windows.
std::filesystem::path portable_path(std::string stated);

/// Throws FileError if write_file is bound to fail, so that long jobs can refuse at the start.
void require_writable(const std::filesystem::path& path);

/// The same, and also if that would destroy anything but an earlier output. `is_earlier` says
/// whether a file is one, and `kind` names them, as in "a camera file".
void require_replaceable(const std::filesystem::path& path, const std::string& kind,
                         const std::function<bool(const std::filesystem::path&)>& is_earlier);

/// The start and the end of a file of any size, which tell its kind. Empty if it cannot be read.
std::string read_ends(const std::filesystem::path& path);

/// Pictures and videos that we write have this near one end, as nothing else tells them from a
/// user's own.
constexpr const char* maker_mark = "made-by-gst-tangible";
bool has_maker_mark(const std::filesystem::path& path);

/// Replaces the file in one step, so that it is whole or as it was. Throws FileError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace tangible
