#include "support/pipeline.hpp"

#include <stdexcept>

extern "C" {
GST_PLUGIN_STATIC_DECLARE(tangible);
}

namespace tangible::test {
namespace {

GstElement* launch(const std::string& description) {
  if (!gst_is_initialized()) {
    gst_init(nullptr, nullptr);
    GST_PLUGIN_STATIC_REGISTER(tangible);
    std::atexit(gst_deinit);  // when the leak tracer reports
  }
  g_autoptr(GError) error = nullptr;
  GstElement* pipeline =
      gst_parse_launch_full(description.c_str(), nullptr, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  if (pipeline == nullptr) throw std::runtime_error(error->message);
  return GST_ELEMENT(gst_object_ref_sink(pipeline));
}

}  // namespace

Pipeline::Pipeline(const std::string& description) : pipeline_(launch(description)) {}

Pipeline::~Pipeline() { gst_object_unref(pipeline_); }

GstElement* Pipeline::element(const char* name) {
  GstElement* found = gst_bin_get_by_name(GST_BIN(pipeline_), name);
  gst_object_unref(found);
  return found;
}

void Pipeline::watch(const char* element_name, const char* pad_name,
                     std::function<void(GstBuffer*)> visit) {
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element(element_name), pad_name);
  const auto call = [](GstPad*, GstPadProbeInfo* info, gpointer visitor) {
    (*static_cast<std::function<void(GstBuffer*)>*>(visitor))(gst_pad_probe_info_get_buffer(info));
    return GST_PAD_PROBE_OK;
  };
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, call, &visitors_.emplace_back(std::move(visit)),
                    nullptr);
}

std::string Pipeline::run(const std::function<void(GstElement*)>& when_paused) {
  if (when_paused) {
    gst_element_set_state(pipeline_, GST_STATE_PAUSED);
    gst_element_get_state(pipeline_, nullptr, nullptr, GST_CLOCK_TIME_NONE);
    when_paused(pipeline_);
  }
  gst_element_set_state(pipeline_, GST_STATE_PLAYING);
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline_);
  std::string failure;
  for (bool ended = false; !ended;) {
    g_autoptr(GstMessage) message = gst_bus_timed_pop(bus, GST_CLOCK_TIME_NONE);
    if (listener_) listener_(message);
    g_autoptr(GError) error = nullptr;
    if (message->type == GST_MESSAGE_WARNING) {
      gst_message_parse_warning(message, &error, nullptr);
      warnings_.emplace_back(error->message);
    } else if (message->type == GST_MESSAGE_ERROR) {
      gst_message_parse_error(message, &error, nullptr);
      failure = error->message;
    }
    ended = message->type == GST_MESSAGE_EOS || message->type == GST_MESSAGE_ERROR;
  }
  gst_element_set_state(pipeline_, GST_STATE_NULL);
  return failure;
}

std::string bytes_of(GstBuffer* buffer) {
  std::string bytes(gst_buffer_get_size(buffer), '\0');
  gst_buffer_extract(buffer, 0, bytes.data(), bytes.size());
  return bytes;
}

std::vector<std::string> output_of(const std::string& description) {
  Pipeline pipeline(description + " ! fakesink name=output");
  std::vector<std::string> buffers;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) { buffers.push_back(bytes_of(buffer)); });
  if (const std::string failure = pipeline.run(); !failure.empty())
    throw std::runtime_error(failure);
  return buffers;
}

}  // namespace tangible::test
