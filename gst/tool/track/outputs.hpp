#pragma once

#include <gst/gst.h>

#include <cstdio>
#include <optional>

#include "core/pending_file.hpp"

namespace tangible {

enum class TextFormat { json_lines, csv, mot };

/// The file name that stands for standard output.
constexpr const char* standard_output = "-";

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// By the name's ending. Empty for a video; throws FileError for what is neither.
std::optional<TextFormat> text_format_of(const std::filesystem::path& path);

/// Throws FileError unless it can be written, and is new or an earlier output of its kind.
void require_output_place(const std::filesystem::path& path);

/// For the results of a part of the input: hands.partial.csv for hands.csv, unless that is taken.
std::filesystem::path partial_name_for(const std::filesystem::path& path);

/// Results as text, in a file or on standard output.
class TextOutput {
 public:
  TextOutput(const std::filesystem::path& path, TextFormat format);
  TextOutput(const TextOutput&) = delete;
  TextOutput& operator=(const TextOutput&) = delete;
  ~TextOutput();

  /// A floating bin that writes the results of raw video to this, which must outlive it.
  GstElement* make_writer();
  /// Returns its file, if it has one, ready to be committed. Throws FileError.
  PendingFile* flush();

 private:
  void write(GstBuffer* buffer);
  [[noreturn]] void fail() const;

  TextFormat format_;
  std::optional<PendingFile> file_;
  std::FILE* stream_ = stdout;
};

/// A floating bin that encodes raw video into the file's draft, as its name's ending asks.
GstElement* make_video_writer(const PendingFile& file);

}  // namespace tangible
