#include "tool/track/outputs.hpp"

#include <gst/app/gstappsink.h>

#include <array>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "tool/launch.hpp"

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

/// The muxers refuse any change, so later frames are scaled and converted to suit the first.
GstPadProbeReturn keep_first_format(GstPad* pad, GstPadProbeInfo* info, gpointer filter) {
  GstEvent* event = gst_pad_probe_info_get_event(info);
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS) return GST_PAD_PROBE_OK;
  if (g_object_get_data(G_OBJECT(pad), "has-format") != nullptr) return GST_PAD_PROBE_DROP;
  g_object_set_data(G_OBJECT(pad), "has-format", pad);
  GstCaps* caps = nullptr;
  gst_event_parse_caps(event, &caps);
  g_autoptr(GstCaps) kept = gst_caps_new_empty_simple("video/x-raw");
  for (const char* field : {"format", "width", "height", "pixel-aspect-ratio", "colorimetry"}) {
    if (const GValue* value = gst_structure_get_value(gst_caps_get_structure(caps, 0), field))
      gst_caps_set_value(kept, field, value);
  }
  g_object_set(filter, "caps", kept, nullptr);
  return GST_PAD_PROBE_OK;
}

/// The muxers drop frames that have no time, as those of a bare stream of JPEGs.
GstPadProbeReturn give_times(GstPad* /*pad*/, GstPadProbeInfo* info, gpointer data) {
  constexpr GstClockTime usual_duration = GST_SECOND / 30;
  GstClockTime& next = *static_cast<GstClockTime*>(data);
  GstBuffer* frame = gst_buffer_make_writable(gst_pad_probe_info_get_buffer(info));
  info->data = frame;
  if (!GST_BUFFER_PTS_IS_VALID(frame)) GST_BUFFER_PTS(frame) = next;
  if (!GST_BUFFER_DURATION_IS_VALID(frame)) GST_BUFFER_DURATION(frame) = usual_duration;
  next = GST_BUFFER_PTS(frame) + GST_BUFFER_DURATION(frame);
  return GST_PAD_PROBE_OK;
}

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

void require_output_place(const std::filesystem::path& path) {
  const std::optional<TextFormat> format = text_format_of(path);
  if (!format) return require_replaceable(path, "a video from this program", has_maker_mark);
  const char* start = format == TextFormat::csv   ? "^frame,pts,"
                      : format == TextFormat::mot ? R"(^\d+,\d+(,-?\d+\.\d+){5},-1,-1,-1\n)"
                                                  : R"(^\{"frame":0,"pts":)";
  require_replaceable(path, "a file of results", [&](const std::filesystem::path& file) {
    return g_regex_match_simple(start, read_ends(file).c_str(), G_REGEX_RAW, {}) != 0;
  });
}

std::filesystem::path partial_name_for(const std::filesystem::path& path) {
  std::filesystem::path name = path;
  for (int count = 1; name == path || std::filesystem::exists(name); ++count) {
    name = std::filesystem::path(path).replace_extension(
        ".partial" + (count > 1 ? "-" + std::to_string(count) : "") + path.extension().string());
  }
  return name;
}

TextOutput::TextOutput(const std::filesystem::path& path, TextFormat format) : format_(format) {
  if (path != standard_output) stream_ = std::fopen(file_.emplace(path).draft().c_str(), "w");
  if (stream_ == nullptr) fail();
}

TextOutput::~TextOutput() {
  if (file_) std::fclose(stream_);
}

GstElement* TextOutput::make_writer() {
  constexpr std::array encoders{"trackjson", "trackcsv", "trackcsv format=mot"};
  GstElement* writer = make_bin(
      encoders.at(static_cast<std::size_t>(format_)) +
      std::string(" ! queue max-size-buffers=3 ! appsink name=text sync=false async=false"));
  GstAppSinkCallbacks callbacks{};
  callbacks.new_sample = [](GstAppSink* from, gpointer output) {
    g_autoptr(GstSample) sample = gst_app_sink_pull_sample(from);
    if (sample == nullptr) return GST_FLOW_FLUSHING;
    try {
      static_cast<TextOutput*>(output)->write(gst_sample_get_buffer(sample));
      return GST_FLOW_OK;
    } catch (const std::exception& error) {
      GST_ELEMENT_ERROR(from, RESOURCE, WRITE, ("%s", error.what()), (nullptr));
      return GST_FLOW_ERROR;
    }
  };
  g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(writer), "text");
  gst_app_sink_set_callbacks(GST_APP_SINK(sink), &callbacks, this, nullptr);
  return writer;
}

void TextOutput::write(GstBuffer* buffer) {
  std::string text(gst_buffer_get_size(buffer), '\0');
  gst_buffer_extract(buffer, 0, text.data(), text.size());
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail();
  // Another program may be waiting for this frame.
  if (!file_ && std::fflush(stream_) != 0) fail();
}

PendingFile* TextOutput::flush() {
  if (std::fflush(stream_) != 0) fail();
  return file_ ? &*file_ : nullptr;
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
    GstElement* writer = make_bin(
        std::string("videoconvertscale ! capsfilter name=format "
                    "caps=video/x-raw,format=I420,width=[2,16384,2],height=[2,16384,2] ! ") +
        encoder + " " + settings + " ! " + muxer + " name=muxer ! filesink name=file async=false");
    g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(writer), "file");
    g_object_set(sink, "location", file.draft().c_str(), nullptr);
    g_autoptr(GstElement) tagger = gst_bin_get_by_name(GST_BIN(writer), "muxer");
    gst_tag_setter_add_tags(GST_TAG_SETTER(tagger), GST_TAG_MERGE_REPLACE, GST_TAG_COMMENT,
                            maker_mark, nullptr);
    gst_tag_setter_set_tag_merge_mode(GST_TAG_SETTER(tagger), GST_TAG_MERGE_KEEP_ALL);
    g_autoptr(GstElement) filter = gst_bin_get_by_name(GST_BIN(writer), "format");
    g_autoptr(GstPad) pad = gst_element_get_static_pad(filter, "src");
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, keep_first_format, filter, nullptr);
    gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, give_times, g_new0(GstClockTime, 1), g_free);
    return writer;
  }
  throw FileError(file.destination(),
                  "no encoder for it is installed: add GStreamer's ugly plugins, or write .webm");
}

}  // namespace tangible
