#include "tool/video_source.hpp"

#include <gst/video/video.h>

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <opencv2/core.hpp>
#include <string_view>
#include <utility>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "geometry/camera.hpp"
#include "tool/container_check.hpp"
#include "tool/launch.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

std::string uri_of(const std::string& input) {
  std::error_code ignored;
  if (!fs::exists(input, ignored) && gst_uri_is_valid(input.c_str())) {
    g_autofree char* protocol = gst_uri_get_protocol(input.c_str());
    if (!gst_uri_protocol_is_supported(GST_URI_SRC, protocol))
      throw FileError(input, "no installed GStreamer plugin reads this kind of address");
    return input;
  }
  constexpr std::size_t any_megabytes = SIZE_MAX >> 20U;
  if (!fs::is_fifo(input, ignored)) require_file(input, any_megabytes);
  g_autofree char* uri = gst_filename_to_uri(input.c_str(), nullptr);
  return uri;
}

std::string_view media_type(const GstCaps* caps) {
  return gst_caps_get_size(caps) > 0 ? gst_structure_get_name(gst_caps_get_structure(caps, 0)) : "";
}

/// Sound stays undecoded, so that a missing audio codec does no harm.
gboolean should_decode(GstElement* /*decoder*/, GstPad* /*pad*/, GstCaps* caps, gpointer /*data*/) {
  return !media_type(caps).starts_with("audio/");
}

void link_if_video(GstElement* /*decoder*/, GstPad* pad, GstPad* target) {
  g_autoptr(GstCaps) caps = gst_pad_query_caps(pad, nullptr);
  if (media_type(caps) == "video/x-raw" && !gst_pad_is_linked(target)) gst_pad_link(pad, target);
}

void require_video(GstElement* decoder, GstPad* target) {
  if (gst_pad_is_linked(target)) return;
  GST_ELEMENT_ERROR(decoder, STREAM, WRONG_TYPE, ("holds no video that can be decoded"), (nullptr));
}

/// At the end of a file gst-libav 1.22.0 tells FFmpeg of no bytes and not of the end, so that it
/// asks for ever, as it does for any GIF. A read that fails ends it properly.
void guard_libav_demuxer(GstBin* /*bin*/, GstBin* /*parent*/, GstElement* element,
                         gpointer /*data*/) {
  if (!std::string_view(G_OBJECT_TYPE_NAME(element)).starts_with("avdemux_")) return;
  const auto fail_past_end = [](GstPad* pad, GstPadProbeInfo* info, gpointer) {
    gint64 size = 0;
    if (!gst_pad_peer_query_duration(pad, GST_FORMAT_BYTES, &size) ||
        std::cmp_less(info->offset, size))
      return GST_PAD_PROBE_PASS;
    GST_PAD_PROBE_INFO_FLOW_RETURN(info) = GST_FLOW_ERROR;
    return GST_PAD_PROBE_HANDLED;
  };
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
  gst_pad_add_probe(
      pad, static_cast<GstPadProbeType>(GST_PAD_PROBE_TYPE_PULL | GST_PAD_PROBE_TYPE_BLOCK),
      fail_past_end, nullptr, nullptr);
}

/// In MP4 and Matroska, a frame of H.264 or H.265 starts with the length of its first unit.
bool has_bad_unit_length(const GstCaps* caps, GstBuffer* frame) {
  const GValue* setup = gst_structure_get_value(gst_caps_get_structure(caps, 0), "codec_data");
  const gsize width_at = media_type(caps) == "video/x-h264" ? 4 : 21;
  guint8 width = 0;
  std::array<guint8, 4> start{};
  return GST_VALUE_HOLDS_BUFFER(setup) &&
         gst_buffer_extract(gst_value_get_buffer(setup), width_at, &width, 1) == 1 &&
         width % 4U + 1 == start.size() &&
         gst_buffer_extract(frame, 0, start.data(), start.size()) == start.size() &&
         (GST_READ_UINT32_BE(start.data()) == 0 ||
          GST_READ_UINT32_BE(start.data()) > gst_buffer_get_size(frame));
}

}  // namespace

GstElement* make_element(const char* factory) {
  if (GstElement* element = gst_element_factory_make(factory, nullptr)) return element;
  throw std::runtime_error(std::string("GStreamer has no element '") + factory +
                           "': install the plugin that holds it");
}

std::string message_text(GstMessage* message) {
  g_autoptr(GError) error = nullptr;
  gst_structure_get(gst_message_get_structure(message), "gerror", G_TYPE_ERROR, &error, nullptr);
  return error->message;
}

/// Compares what goes into the video decoder with what comes out.
class VideoSource::DecoderWatch {
 public:
  static void attach(GstBin* /*bin*/, GstBin* /*parent*/, GstElement* element,
                     std::shared_ptr<DecoderWatch>* watch) {
    if (const std::string_view type = G_OBJECT_TYPE_NAME(element);
        type == "GstH264Parse" || type == "GstH265Parse") {
      g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
      gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, check_packet, watch->get(), nullptr);
    }
    if (!GST_IS_VIDEO_DECODER(element) || (*watch)->attached_.exchange(true)) return;
    for (GstPad* pad : {GST_VIDEO_DECODER_SINK_PAD(element), GST_VIDEO_DECODER_SRC_PAD(element)})
      gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, probe, watch->get(), nullptr);
  }

  /// A decoder marks a break after each frame that it could not make.
  [[nodiscard]] bool has_lost_frames() const { return own_breaks_ > 0 || has_bad_packet_; }

 private:
  /// Newer parsers drop such a frame in silence, so that the decoder never sees it.
  static GstPadProbeReturn check_packet(GstPad* pad, GstPadProbeInfo* info, gpointer data) {
    g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
    if (caps != nullptr && has_bad_unit_length(caps, gst_pad_probe_info_get_buffer(info)))
      static_cast<DecoderWatch*>(data)->has_bad_packet_ = true;
    return GST_PAD_PROBE_OK;
  }

  static GstPadProbeReturn probe(GstPad* pad, GstPadProbeInfo* info, gpointer data) {
    auto& self = *static_cast<DecoderWatch*>(data);
    const std::scoped_lock lock(self.mutex_);
    if (GST_PAD_IS_SINK(pad)) {
      self.note_input(gst_pad_probe_info_get_buffer(info));
    } else {
      info->data = self.note_output(gst_pad_probe_info_get_buffer(info));
    }
    return GST_PAD_PROBE_OK;
  }

  void note_input(GstBuffer* buffer) {
    constexpr std::size_t most_waiting = 256;
    if (GST_BUFFER_IS_DISCONT(buffer) && has_output_) --own_breaks_;
    if (waiting_.size() < most_waiting) waiting_.push_back(GST_BUFFER_PTS(buffer));
  }

  GstBuffer* note_output(GstBuffer* buffer) {
    if (std::exchange(has_output_, true) && GST_BUFFER_IS_DISCONT(buffer)) ++own_breaks_;
    if (waiting_.empty()) return buffer;
    // The decoder of GIFs gives every frame the first one's time.
    if (std::exchange(last_stated_, GST_BUFFER_PTS(buffer)) == GST_BUFFER_PTS(buffer)) {
      buffer = gst_buffer_make_writable(buffer);
      GST_BUFFER_PTS(buffer) = waiting_.front();
    }
    waiting_.pop_front();
    return buffer;
  }

  std::atomic<bool> attached_ = false;
  std::atomic<bool> has_bad_packet_ = false;
  std::atomic<int> own_breaks_ = 0;
  std::mutex mutex_;  // no other lock is taken while it is held
  bool has_output_ = false;
  std::deque<GstClockTime> waiting_;
  std::optional<GstClockTime> last_stated_;
};

CameraMode CameraMode::suited_to(const fs::path& camera_file) const {
  if (!size.empty() || camera_file.empty()) return *this;
  const cv::Size own = Camera::load(camera_file).size;
  return {cv::format("%dx%d", own.width, own.height), rate};
}

fs::path VideoSource::path_of(const std::string& file_uri_or_device) {
  constexpr std::string_view camera_scheme = "v4l2://";
  if (file_uri_or_device.starts_with(camera_scheme))
    return file_uri_or_device.substr(camera_scheme.size());
  g_autofree char* path = g_filename_from_uri(file_uri_or_device.c_str(), nullptr, nullptr);
  return path != nullptr ? path : file_uri_or_device;
}

VideoSource::VideoSource(const std::string& file_uri_or_device, const CameraMode& mode)
    : watch_(std::make_shared<DecoderWatch>()) {
  load_own_plugin();
  const fs::path path = path_of(file_uri_or_device);
  std::error_code ignored;
  is_camera_ = fs::is_character_file(path, ignored) || file_uri_or_device.starts_with("v4l2:");
  if (fs::is_regular_file(path, ignored)) file_ = path;
  g_autoptr(GstElement) bin = gst_bin_new(nullptr);
  const auto add = [&](const char* factory) {
    GstElement* element = make_element(factory);
    gst_bin_add(GST_BIN(bin), element);
    return element;
  };
  converter_ = add(is_camera_ ? "queue" : "videoconvert");
  if (is_camera_) {
    GstElement* camera = add("trackcamsrc");
    g_object_set(camera, "rate", mode.rate, nullptr);
    if (!path.empty()) g_object_set(camera, "device", path.c_str(), nullptr);
    if (!mode.size.empty()) g_object_set(camera, "size", mode.size.c_str(), nullptr);
    // A slow reader gets the newest frame.
    gst_util_set_object_arg(G_OBJECT(converter_), "leaky", "downstream");
    g_object_set(converter_, "max-size-buffers", 1U, nullptr);
    gst_element_link(camera, converter_);
  } else {
    GstElement* decoder = add("uridecodebin");
    g_object_set(decoder, "uri", uri_of(file_uri_or_device).c_str(), nullptr);
    g_autoptr(GstPad) target = gst_element_get_static_pad(converter_, "sink");
    g_signal_connect(decoder, "autoplug-continue", G_CALLBACK(should_decode), nullptr);
    g_signal_connect(decoder, "pad-added", G_CALLBACK(link_if_video), target);
    g_signal_connect(decoder, "no-more-pads", G_CALLBACK(require_video), target);
    g_signal_connect(decoder, "deep-element-added", G_CALLBACK(guard_libav_demuxer), nullptr);
    g_signal_connect_data(
        decoder, "deep-element-added", G_CALLBACK(DecoderWatch::attach), new auto(watch_),
        [](gpointer watch, GClosure*) { delete static_cast<decltype(watch_)*>(watch); }, {});
  }
  g_autoptr(GstPad) output = gst_element_get_static_pad(converter_, "src");
  gst_element_add_pad(bin, gst_ghost_pad_new("src", output));
  bin_ = g_steal_pointer(&bin);
}

void VideoSource::note(GstMessage* message) {
  g_autoptr(GError) error = nullptr;
  gst_structure_get(gst_message_get_structure(message), "gerror", G_TYPE_ERROR, &error, nullptr);
  // Decoders also warn of each other stream that they cannot read.
  const bool tells_of_damage = g_error_matches(error, GST_STREAM_ERROR, GST_STREAM_ERROR_DEMUX) ||
                               g_error_matches(error, GST_STREAM_ERROR, GST_STREAM_ERROR_DECODE);
  if (message->type == GST_MESSAGE_ERROR) {
    complaint_ = error->message;
  } else if (tells_of_damage && file_ && !complaint_) {
    complaint_ = std::string("the file is damaged: ") + error->message;
  }
}

std::optional<std::string> VideoSource::damage() const {
  if (auto fault = file_ ? fault_of_container(*file_) : std::nullopt) return fault;
  if (file_ && watch_->has_lost_frames())
    return "the file is damaged: some frames cannot be decoded";
  return complaint_;
}

}  // namespace tangible
