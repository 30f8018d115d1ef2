#include "bench/footage.hpp"

#include <gst/app/gstappsink.h>

#include <stdexcept>

namespace tangible::bench {
namespace {

std::string caps_on(GstPad* pad) {
  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  g_autofree char* text = gst_caps_to_string(caps);
  return text;
}

}  // namespace

Footage Footage::of(const std::string& description) {
  g_autoptr(GstElement) pipeline =
      gst_parse_launch((description + " ! appsink name=sink sync=false").c_str(), nullptr);
  g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
  Footage footage;
  gst_element_set_state(pipeline, GST_STATE_PLAYING);
  while (g_autoptr(GstSample) sample =
             gst_app_sink_try_pull_sample(GST_APP_SINK(sink), 30 * GST_SECOND)) {
    footage.caps = caps_on(GST_BASE_SINK_PAD(sink));
    footage.frames.emplace_back(gst_buffer_ref(gst_sample_get_buffer(sample)));
  }
  gst_element_set_state(pipeline, GST_STATE_NULL);
  if (footage.frames.size() < 2) throw std::runtime_error("no frames come from " + description);
  return footage;
}

Footage Footage::converted(const std::string& fields) const {
  Stages converter(
      "videoconvertscale ! capsfilter caps=video/x-raw,pixel-aspect-ratio=1/1," + fields, caps);
  Footage footage;
  for (long number = 0; number < std::ssize(frames); ++number)
    footage.frames.push_back(converter.pass(frame(number)));
  footage.caps = caps_on(converter.harness().sinkpad);
  return footage;
}

GstBuffer* Footage::source_of(long number) const {
  const long last = std::ssize(frames) - 1;
  return frames[last - std::abs(number % (2 * last) - last)].get();
}

Buffer Footage::frame(long number) const {
  Buffer buffer(gst_buffer_copy_region(source_of(number), GST_BUFFER_COPY_MEMORY, 0, -1));
  GST_BUFFER_PTS(buffer.get()) = number * GST_SECOND / 30;
  GST_BUFFER_DURATION(buffer.get()) = GST_SECOND / 30;
  return buffer;
}

Stages::Stages(const std::string& description, std::string caps)
    : caps_(std::move(caps)), harness_(gst_harness_new_parse(description.c_str())) {
  gst_harness_set_src_caps_str(harness_.get(), caps_.c_str());
}

Buffer Stages::pass(Buffer frame) {
  if (gst_harness_push(harness_.get(), frame.release()) != GST_FLOW_OK)
    throw std::runtime_error("the stages fail on " + caps_);
  Buffer last;
  while (GstBuffer* output = gst_harness_try_pull(harness_.get())) last.reset(output);
  while (GstEvent* event = gst_harness_try_pull_event(harness_.get())) gst_event_unref(event);
  while (GstEvent* event = gst_harness_try_pull_upstream_event(harness_.get()))
    gst_event_unref(event);
  return last;
}

void Stages::restart() {
  gst_element_set_state(harness_->element, GST_STATE_NULL);
  gst_harness_play(harness_.get());
  gst_harness_push_event(harness_.get(), gst_event_new_stream_start("again"));
  gst_harness_set_src_caps_str(harness_.get(), caps_.c_str());
}

}  // namespace tangible::bench
