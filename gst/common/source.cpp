#include "common/source.hpp"

#include <opencv2/imgproc.hpp>

#include "common/video_pixels.hpp"
#include "image/blend.hpp"

namespace tangible {

void Source::init_source_class(GstElementClass* type, const Element& /*prototype*/) {
  GstCaps* caps = supported_video_caps();
  gst_caps_set_simple(caps, "width", GST_TYPE_INT_RANGE, 16, 8192, "height", GST_TYPE_INT_RANGE, 16,
                      8192, "framerate", GST_TYPE_FRACTION_RANGE, 1, 1, 1000, 1,
                      "pixel-aspect-ratio", GST_TYPE_FRACTION, 1, 1, nullptr);
  add_pad_template(type, GST_PAD_SRC, caps);

  GstBaseSrcClass& source = *GST_BASE_SRC_CLASS(type);
  source.start = [](GstBaseSrc* object) -> gboolean {
    auto& self = of<Source>(object);
    return self.guard([&] { self.start(); });
  };
  source.fixate = [](GstBaseSrc*, GstCaps* offered) {
    GstCaps* chosen = gst_caps_make_writable(gst_caps_truncate(offered));
    GstStructure* fields = gst_caps_get_structure(chosen, 0);
    gst_structure_fixate_field_nearest_int(fields, "width", 640);
    gst_structure_fixate_field_nearest_int(fields, "height", 480);
    gst_structure_fixate_field_nearest_fraction(fields, "framerate", 30, 1);
    return gst_caps_fixate(chosen);
  };
  source.set_caps = [](GstBaseSrc* object, GstCaps* chosen) {
    auto& self = of<Source>(object);
    self.run_start_ = self.next_time_;
    self.frames_in_run_ = 0;
    return gst_video_info_from_caps(&self.info_, chosen);
  };
  source.is_seekable = [](GstBaseSrc*) -> gboolean { return TRUE; };
  source.do_seek = [](GstBaseSrc* object, GstSegment* segment) -> gboolean {
    auto& self = of<Source>(object);
    segment->time = segment->start;
    self.run_start_ = self.next_time_ = segment->position;
    self.frames_in_run_ = 0;
    self.origin_.reset();
    return segment->rate > 0;
  };
  GST_PUSH_SRC_CLASS(type)->create = [](GstPushSrc* object, GstBuffer** buffer) {
    return of<Source>(object).create(buffer);
  };
  init_liveness(type);
}

void Source::init_liveness(GstElementClass* type) {
  // The base class asks whether it is live before it calls start().
  type->change_state = [](GstElement* object, GstStateChange change) {
    auto& self = of<Source>(object);
    if (change == GST_STATE_CHANGE_READY_TO_PAUSED)
      self.guard([&] { gst_base_src_set_live(GST_BASE_SRC(object), self.live_); });
    return GST_ELEMENT_CLASS(g_type_class_peek(GST_TYPE_PUSH_SRC))->change_state(object, change);
  };
  GST_BASE_SRC_CLASS(type)->get_times = [](GstBaseSrc* object, GstBuffer* buffer,
                                           GstClockTime* start, GstClockTime* end) {
    if (!gst_base_src_is_live(object)) return;
    *start = GST_BUFFER_PTS(buffer);
    *end = *start + GST_BUFFER_DURATION(buffer);
  };
}

void Source::declare_for_family(Parameters& parameters) {
  parameters.flag("is-live", live_, "Deliver frames by the clock, as a camera does")
      .read_at_start();
}

void Source::construct() { gst_base_src_set_format(GST_BASE_SRC(object()), GST_FORMAT_TIME); }

GstFlowReturn Source::create(GstBuffer** buffer) {
  const bool made = guard([&] {
    g_autoptr(GstBuffer) frame_buffer = gst_buffer_new_allocate(nullptr, info_.size, nullptr);
    gst_buffer_memset(frame_buffer, 0, 0xFF, info_.size);  // alpha and padding
    const GstClockTime time = next_time_;
    next_time_ =
        run_start_ + gst_util_uint64_scale(++frames_in_run_, info_.fps_d * GST_SECOND, info_.fps_n);
    GST_BUFFER_PTS(frame_buffer) = time;
    GST_BUFFER_DURATION(frame_buffer) = next_time_ - time;

    const auto frame = [&] { return BufferFrame(frame_buffer, info_, origin_); };
    cv::Mat4b bgra;
    cv::cvtColor(draw(static_cast<double>(time) / GST_SECOND, {info_.width, info_.height}, frame),
                 bgra, cv::COLOR_RGB2BGRA);
    blend_onto(VideoPixels(info_, frame_buffer, GST_MAP_READWRITE).view(), bgra, {});
    *buffer = g_steal_pointer(&frame_buffer);
  });
  return made ? GST_FLOW_OK : GST_FLOW_ERROR;
}

}  // namespace tangible
