#include "tool/track/outputs.hpp"

#include <array>

#include "core/file_error.hpp"
#include "core/text.hpp"
#include "tool/track/launch.hpp"

namespace tangible {
namespace {

struct VideoFormat {
  const char* extension;
  const char* encoder;
  const char* settings;
  const char* muxer;
};

constexpr const char* x264_settings = "speed-preset=veryfast pass=qual quantizer=21 bitrate=100000";
constexpr const char* vp8_settings =
    "deadline=1 cpu-used=8 target-bitrate=100000000 min-quantizer=12 max-quantizer=24";

/// For each ending, the first whose encoder is installed is used.
constexpr std::array video_formats{VideoFormat{".mp4", "x264enc", x264_settings, "mp4mux"},
                                   VideoFormat{".mkv", "x264enc", x264_settings, "matroskamux"},
                                   VideoFormat{".mkv", "vp8enc", vp8_settings, "matroskamux"},
                                   VideoFormat{".webm", "vp8enc", vp8_settings, "webmmux"}};

}  // namespace

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension()); }

std::optional<TextFormat> text_format_of(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".jsonl" || extension == ".ndjson" || extension == ".json")
    return TextFormat::json_lines;
  if (extension == ".csv") return TextFormat::csv;
  if (extension == ".txt" || extension == ".mot") return TextFormat::mot;
  for (const VideoFormat& format : video_formats) {
    if (extension == format.extension) return std::nullopt;
  }
  throw FileError(path, "the name must end in .jsonl, .csv, .txt (MOT), .mp4, .mkv or .webm");
}

TextOutput::TextOutput(const std::filesystem::path& path, TextFormat format) : table_(format) {
  if (path != standard_output) stream_ = std::fopen(file_.emplace(path).draft().c_str(), "w");
  if (stream_ == nullptr) fail();
  put(table_.header());
}

TextOutput::~TextOutput() {
  if (file_) std::fclose(stream_);
}

void TextOutput::write(std::string_view json_line) { put(table_.rows(json_line)); }

void TextOutput::put(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail();
  // Another program may be waiting for this frame.
  if (!file_ && std::fflush(stream_) != 0) fail();
}

void TextOutput::commit() {
  if (std::fflush(stream_) != 0) fail();
  if (file_) file_->commit();
}

void TextOutput::fail() const {
  throw FileError(file_ ? file_->destination() : "standard output", g_strerror(errno));
}

GstElement* make_video_writer(const PendingFile& file) {
  const std::string extension = extension_of(file.destination());
  for (const auto& [ending, encoder, settings, muxer] : video_formats) {
    g_autoptr(GstElementFactory) installed = gst_element_factory_find(encoder);
    if (extension != ending || installed == nullptr) continue;
    // Players want 4:2:0, and that needs even sides.
    GstElement* writer =
        make_bin(std::string("videoconvertscale add-borders=false ! "
                             "video/x-raw,format=I420,width=[2,16384,2],height=[2,16384,2] ! ") +
                 encoder + " " + settings + " ! " + muxer + " ! filesink name=file async=false");
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(writer), "file");
    g_object_set(sink, "location", file.draft().c_str(), nullptr);
    return writer;
  }
  throw FileError(file.destination(),
                  "no encoder for it is installed: add GStreamer's ugly plugins, or write .webm");
}

}  // namespace tangible
