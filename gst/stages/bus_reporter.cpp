#include "stages/bus_reporter.hpp"

#include "report/events.hpp"

namespace tangible {
namespace {

void add_fields(const Json& fields, GstStructure* structure);

/// `name` is for structures, which must have one.
GValue value_of(const Json& json, const char* name) {
  GValue value = G_VALUE_INIT;
  if (json.is_object()) {
    GstStructure* structure = gst_structure_new_empty(name);
    add_fields(json, structure);
    g_value_take_boxed(g_value_init(&value, GST_TYPE_STRUCTURE), structure);
  } else if (json.is_array()) {
    gst_value_array_init(&value, json.size());
    for (const Json& item : json) {
      GValue converted = value_of(item, name);
      gst_value_array_append_and_take_value(&value, &converted);
    }
  } else if (json.is_boolean()) {
    g_value_set_boolean(g_value_init(&value, G_TYPE_BOOLEAN), json.get<bool>());
  } else if (json.is_number_integer()) {
    g_value_set_int(g_value_init(&value, G_TYPE_INT), json.get<int>());
  } else if (json.is_number()) {
    g_value_set_double(g_value_init(&value, G_TYPE_DOUBLE), json.get<double>());
  } else {
    g_value_take_string(g_value_init(&value, G_TYPE_STRING),
                        g_utf8_make_valid(json.get_ref<const std::string&>().c_str(), -1));
  }
  return value;
}

void add_fields(const Json& fields, GstStructure* structure) {
  for (const auto& [name, json] : fields.get_ref<const Json::object_t&>()) {
    if (json.is_null()) continue;
    GValue value = value_of(json, name.c_str());
    gst_structure_take_value(structure, name.c_str(), &value);
  }
}

}  // namespace

void BusReporter::post(Report report, GstBuffer* buffer) {
  timestamp_ = GST_BUFFER_PTS(buffer);
  duration_ = GST_BUFFER_DURATION(buffer);
  post("tangible-results", report);
  post_events(std::move(report));
}

void BusReporter::post_events(Report report) {
  for (const Event& event : events_between(last_, report)) {
    Json fields{{"event", event.name}, {"kind", event.kind()}};
    std::visit([&](const auto& entry) { fields.update(entry); }, event.about);
    post("tangible-event", fields);
  }
  last_ = std::move(report);
}

void BusReporter::post(const char* name, const Json& fields) {
  const GstSegment* segment = &element_->segment;
  const auto converted = [&](auto convert) {
    return segment->format == GST_FORMAT_TIME ? convert(segment, GST_FORMAT_TIME, timestamp_)
                                              : GST_CLOCK_TIME_NONE;
  };
  GstStructure* structure =
      gst_structure_new(name, "timestamp", G_TYPE_UINT64, timestamp_,                           //
                        "stream-time", G_TYPE_UINT64, converted(gst_segment_to_stream_time),    //
                        "running-time", G_TYPE_UINT64, converted(gst_segment_to_running_time),  //
                        "duration", G_TYPE_UINT64, duration_, nullptr);
  add_fields(fields, structure);
  gst_element_post_message(GST_ELEMENT(element_),
                           gst_message_new_element(GST_OBJECT(element_), structure));
}

}  // namespace tangible
