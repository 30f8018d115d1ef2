#include "tool/video_source.hpp"

#include <filesystem>
#include <string_view>

#include "core/file_error.hpp"
#include "core/files.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;

std::string uri_of(const std::string& input) {
  std::error_code ignored;
  if (fs::is_character_file(input, ignored)) return "v4l2://" + fs::absolute(input).string();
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

}  // namespace

GstElement* make_element(const char* factory) {
  if (GstElement* element = gst_element_factory_make(factory, nullptr)) return element;
  throw std::runtime_error(std::string("GStreamer has no element '") + factory +
                           "': install the plugin that holds it");
}

bool is_camera(const std::string& file_uri_or_device) {
  return uri_of(file_uri_or_device).starts_with("v4l2:");
}

GstElement* make_video_source(const std::string& file_uri_or_device) {
  gst_init(nullptr, nullptr);
  const std::string uri = uri_of(file_uri_or_device);
  g_autoptr(GstElement) bin = gst_bin_new(nullptr);
  const auto add = [&](const char* factory) {
    GstElement* element = make_element(factory);
    gst_bin_add(GST_BIN(bin), element);
    return element;
  };
  GstElement* decoder = add("uridecodebin");
  GstElement* converter = add("videoconvert");
  GstElement* last = add("videoflip");
  g_object_set(decoder, "uri", uri.c_str(), nullptr);
  gst_util_set_object_arg(G_OBJECT(last), "video-direction", "auto");
  gst_element_link(converter, last);
  if (is_camera(file_uri_or_device)) {  // a slow reader gets the newest frame
    GstElement* queue = add("queue");
    gst_util_set_object_arg(G_OBJECT(queue), "leaky", "downstream");
    g_object_set(queue, "max-size-buffers", 1U, nullptr);
    gst_element_link(last, queue);
    last = queue;
  }

  g_autoptr(GstPad) target = gst_element_get_static_pad(converter, "sink");
  g_signal_connect(decoder, "autoplug-continue", G_CALLBACK(should_decode), nullptr);
  g_signal_connect(decoder, "pad-added", G_CALLBACK(link_if_video), target);
  g_signal_connect(decoder, "no-more-pads", G_CALLBACK(require_video), target);
  g_autoptr(GstPad) output = gst_element_get_static_pad(last, "src");
  gst_element_add_pad(bin, gst_ghost_pad_new("src", output));
  return g_steal_pointer(&bin);
}

}  // namespace tangible
