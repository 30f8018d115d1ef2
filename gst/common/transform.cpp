#include "common/transform.hpp"

#include <utility>

#include "common/neighbours.hpp"
#include "common/video_pixels.hpp"

namespace tangible {
namespace {

GstBaseTransformClass& base_class() {
  return *GST_BASE_TRANSFORM_CLASS(g_type_class_peek(GST_TYPE_BASE_TRANSFORM));
}

}  // namespace

void Transform::init_transform_class(GstElementClass* type) {
  add_pad_template(type, GST_PAD_SINK, supported_video_caps());
  GstBaseTransformClass& transform = *GST_BASE_TRANSFORM_CLASS(type);
  transform.start = [](GstBaseTransform* object) -> gboolean {
    auto& self = of<Transform>(object);
    self.reset_due_ = true;
    self.warned_ = false;
    self.start_for_family();
    return self.guard([&] { self.start(); });
  };
  transform.set_caps = [](GstBaseTransform* object, GstCaps* input, GstCaps*) -> gboolean {
    auto& self = of<Transform>(object);
    GstVideoInfo info;
    if (!gst_video_info_from_caps(&info, input)) return FALSE;
    self.info_ = info;
    return self.guard([&] { self.accept(info); });
  };
  transform.sink_event = [](GstBaseTransform* object, GstEvent* event) {
    auto& self = of<Transform>(object);
    const GstEventType kind = GST_EVENT_TYPE(event);
    if (kind == GST_EVENT_FLUSH_STOP || kind == GST_EVENT_SEGMENT) self.reset_due_ = true;
    if (kind == GST_EVENT_STREAM_START) self.orientation_ = self.tagged_ = {};
    if (kind == GST_EVENT_TAG) self.note_tags(event);
    if (kind == GST_EVENT_EOS) self.guard([&] { self.finish(); });
    return base_class().sink_event(object, event);
  };
}

void Transform::note_tags(GstEvent* event) {
  GstTagList* tags = nullptr;
  gst_event_parse_tag(event, &tags);
  GstVideoOrientationMethod method = GST_VIDEO_ORIENTATION_IDENTITY;
  if (!gst_video_orientation_from_tag(tags, &method)) return;
  tagged_ = orientation_of(method);
  orientation_ = is_turned_before(sink_pad()) ? Orientation() : tagged_;
}

const Results* Transform::spared_results(GstBuffer* buffer) const {
  const Results* spare = find_spare_results(buffer, picture_size(buffer));
  const bool is_valid = spare != nullptr && find_results(buffer) == nullptr &&
                        spare->find<Analysis>()->orientation == orientation_ &&
                        has_only_idle_flips_before(sink_pad(), tagged_);
  return is_valid ? spare : nullptr;
}

GstFlowReturn Transform::process(const std::function<void()>& work) {
  const bool done = guard([&] {
    if (std::exchange(reset_due_, false)) reset();
    work();
  });
  return done ? GST_FLOW_OK : GST_FLOW_ERROR;
}

const Results* Transform::results_to_show(GstBuffer* buffer) {
  const Results* results = find_results(buffer, picture_size(buffer));
  if (results == nullptr) results = spared_results(buffer);
  if (results == nullptr && !std::exchange(warned_, true)) {
    warn(std::string("no results arrive: add a tracker before this element. ") +
         lost_results_advice);
  }
  return results;
}

cv::Size Transform::picture_size(GstBuffer* buffer) const {
  return visible_part(info_, buffer).size();
}

void Filter::construct() {
  // A frame that would reach the sink too late is dropped before any work is spent on it.
  gst_base_transform_set_qos_enabled(GST_BASE_TRANSFORM(object()), TRUE);
}

GstCaps* Filter::output_caps() const { return supported_video_caps(); }

void Filter::init_filter_class(GstElementClass* type, const Element& prototype) {
  init_transform_class(type);
  add_pad_template(type, GST_PAD_SRC, static_cast<const Filter&>(prototype).output_caps());
  GstBaseTransformClass& transform = *GST_BASE_TRANSFORM_CLASS(type);
  transform.transform_ip = [](GstBaseTransform* object, GstBuffer* buffer) {
    auto& self = of<Filter>(object);
    return self.process([&] { self.filter(buffer); });
  };
  transform.propose_allocation = [](GstBaseTransform* object, GstQuery* decided, GstQuery* query) {
    const gboolean answered = base_class().propose_allocation(object, decided, query);
    // A videocrop between two stages would otherwise only tag the buffer, and leave stale results
    // on it.
    for (guint index = 0;
         gst_query_find_allocation_meta(query, GST_VIDEO_CROP_META_API_TYPE, &index);) {
      gst_query_remove_nth_allocation_meta(query, index);
    }
    return answered;
  };
}

void Encoder::init_encoder_class(GstElementClass* type, const Element& prototype) {
  init_transform_class(type);
  add_pad_template(type, GST_PAD_SRC,
                   gst_caps_from_string(static_cast<const Encoder&>(prototype).output_caps()));
  GstBaseTransformClass& transform = *GST_BASE_TRANSFORM_CLASS(type);
  transform.transform_caps = [](GstBaseTransform* object, GstPadDirection direction, GstCaps*,
                                GstCaps* filter) {
    g_autoptr(GstCaps) caps =
        gst_pad_get_pad_template_caps(direction == GST_PAD_SINK ? object->srcpad : object->sinkpad);
    return filter != nullptr ? gst_caps_intersect_full(filter, caps, GST_CAPS_INTERSECT_FIRST)
                             : gst_caps_ref(caps);
  };
  transform.propose_allocation = [](GstBaseTransform*, GstQuery*, GstQuery* query) -> gboolean {
    // Any stride will do, which spares decoders a copy.
    gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
    return TRUE;
  };
  transform.generate_output = [](GstBaseTransform* object, GstBuffer** output) {
    *output = nullptr;  // a frame may make several buffers, so emit() pushes them
    g_autoptr(GstBuffer) input = std::exchange(object->queued_buf, nullptr);
    return input != nullptr ? of<Encoder>(object).consume(input) : GST_FLOW_OK;
  };
  // Never called, but without it the base class would pass the video through.
  transform.transform = [](GstBaseTransform*, GstBuffer*, GstBuffer*) { return GST_FLOW_OK; };
}

GstFlowReturn Encoder::consume(GstBuffer* input) {
  // The decoder of GIFs gives every frame the first one's time.
  const bool is_stuck =
      std::exchange(stated_timestamp_, GST_BUFFER_PTS(input)) == GST_BUFFER_PTS(input) &&
      GST_CLOCK_TIME_IS_VALID(timestamp_) && GST_CLOCK_TIME_IS_VALID(duration_);
  timestamp_ = is_stuck ? timestamp_ + duration_ : GST_BUFFER_PTS(input);
  duration_ = GST_BUFFER_DURATION(input);
  flow_ = GST_FLOW_OK;
  const GstSegment& segment = GST_BASE_TRANSFORM(object())->segment;
  const GstClockTime position =
      segment.format == GST_FORMAT_TIME
          ? gst_segment_to_stream_time(&segment, GST_FORMAT_TIME, timestamp_)
          : timestamp_;
  const GstFlowReturn outcome = process([&] {
    Report report = Report::of(results_to_show(input), picture_size(input));
    report.frame = frames_++;
    report.pts = GST_CLOCK_TIME_IS_VALID(position) ? std::round(position / 1e3) / 1e6 : NAN;
    encode(report);
  });
  return outcome == GST_FLOW_OK ? flow_ : outcome;
}

void Encoder::emit(const std::string& bytes) {
  if (flow_ != GST_FLOW_OK) return;
  GstBuffer* output = gst_buffer_new_memdup(bytes.data(), bytes.size());
  GST_BUFFER_PTS(output) = timestamp_;
  GST_BUFFER_DURATION(output) = duration_;
  flow_ = gst_pad_push(GST_BASE_TRANSFORM_SRC_PAD(object()), output);
}

}  // namespace tangible
