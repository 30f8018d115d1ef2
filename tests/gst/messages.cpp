#include "report/events.hpp"
#include "report/report_json.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static Json json_from(const GValue* value);

static Json json_from(const GstStructure* structure) {
  Json fields = Json::object();
  for (int index = 0; index < gst_structure_n_fields(structure); ++index) {
    const char* name = gst_structure_nth_field_name(structure, index);
    fields[name] = json_from(gst_structure_get_value(structure, name));
  }
  return fields;
}

static Json json_from(const GValue* value) {
  if (GST_VALUE_HOLDS_STRUCTURE(value)) return json_from(gst_value_get_structure(value));
  if (G_VALUE_HOLDS_STRING(value)) return g_value_get_string(value);
  if (G_VALUE_HOLDS_BOOLEAN(value)) return g_value_get_boolean(value) != 0;
  if (G_VALUE_HOLDS_INT(value)) return g_value_get_int(value);
  if (G_VALUE_HOLDS_UINT64(value)) return g_value_get_uint64(value);
  if (G_VALUE_HOLDS_DOUBLE(value)) return g_value_get_double(value);
  Json list = Json::array();
  for (guint index = 0; index < gst_value_array_get_size(value); ++index)
    list.push_back(json_from(gst_value_array_get_value(value, index)));
  return list;
}

static std::vector<Json> messages_of(Pipeline& pipeline, const char* name) {
  std::vector<Json> messages;
  pipeline.listen([&](GstMessage* message) {
    if (gst_message_has_name(message, name))
      messages.push_back(json_from(gst_message_get_structure(message)));
  });
  ck_assert(pipeline.run().empty());
  return messages;
}

static std::string summary(const std::vector<Json>& events) {
  std::string text;
  for (const Json& event : events) {
    text += event["kind"].get<std::string>() + " " + event["event"].get<std::string>();
    for (const char* field : {"id", "gesture", "swipe", "held_by", "target_id"}) {
      if (event.contains(field)) text += " " + event[field].dump();
    }
    text += "; ";
  }
  return text;
}

TEST(bus_messages_hold_what_the_json_does_and_four_times) {
  for (const std::string scene : {"hands", "table"}) {
    const std::string start =
        hands_source(3, "width=320,height=240,framerate=25/1", "truth=true pattern=" + scene) +
        " ! macsflow name=stage post-messages=true";
    Pipeline pipeline(start + " ! fakesink");
    g_autoptr(GstPad) input = gst_element_get_static_pad(pipeline.element("stage"), "sink");
    gst_pad_set_offset(input, GST_SECOND);
    const std::vector<Json> messages = messages_of(pipeline, "tangible-results");
    ck_assert_uint_eq(messages.size(), 3);

    Json wanted{{"timestamp", 80 * GST_MSECOND},
                {"stream-time", 80 * GST_MSECOND},
                {"running-time", 1080 * GST_MSECOND},
                {"duration", 40 * GST_MSECOND}};
    wanted.update(Json::parse(output_of(start + " ! trackjson").back()));
    wanted.erase("frame");
    wanted.erase("pts");
    ck_assert(!wanted[scene == "hands" ? "hands" : "objects"].empty());
    const std::string posted = messages.back().dump();
    const std::string written = wanted.dump();
    ck_assert_str_eq(posted.c_str(), written.c_str());
  }
}

TEST(each_hand_enters_once_and_leaves_at_the_end) {
  Pipeline pipeline(hands_source(6, "width=320,height=240", "truth=true") +
                    " ! macsflow post-messages=true ! fakesink");
  const std::string events = summary(messages_of(pipeline, "tangible-event"));
  ck_assert_str_eq(events.c_str(), "hand enter 1; hand enter 2; hand leave 1; hand leave 2; ");
}

TEST(messages_are_off_until_they_are_asked_for) {
  Pipeline pipeline(hands_source(6) + " ! macsflow name=stage ! fakesink");
  int frames = 0;
  pipeline.watch("stage", "src", [&](GstBuffer*) {
    if (++frames == 4) g_object_set(pipeline.element("stage"), "post-messages", TRUE, nullptr);
  });
  ck_assert_uint_eq(messages_of(pipeline, "tangible-results").size(), 2);
}

TEST(events_mark_the_changes_of_gestures_holding_and_pointing) {
  Report last;
  const auto expect = [&](const Report& report, const char* wanted) {
    std::vector<Json> events;
    for (const Event& event : events_between(std::exchange(last, report), report)) {
      std::visit([&](const auto& entry) { events.emplace_back(entry); }, event.about);
      events.back().update({{"event", event.name}, {"kind", event.kind()}});
    }
    const std::string text = summary(events);
    ck_assert_str_eq(text.c_str(), wanted);
  };
  Report report;
  Report::Hand& hand = report.hands.emplace().emplace_back();
  hand.id = 1;
  hand.gesture = "open";
  expect(report, R"(hand enter 1 "open"; hand gesture 1 "open"; )");
  expect(report, "");
  hand.gesture = "fist";
  expect(report, R"(hand gesture-end 1 "open"; hand gesture 1 "fist"; )");
  hand.gesture.reset();
  hand.swipe = "up";
  expect(report, R"(hand gesture-end 1 "fist"; hand swipe 1 "up"; )");
  report.hands.reset();
  std::vector<Report::Object>& objects = report.objects.emplace(2);
  objects[0].id = 1;
  objects[1].id = 2;
  expect(report, R"(hand leave 1 "up"; object enter 1; object enter 2; )");
  objects[0].held_by = 4;
  report.pointing = {{"", "", 1, 2}};
  expect(report, "object hold 1 4; object pointing 2; ");
  objects[0].held_by.reset();
  objects.pop_back();
  report.pointing.reset();
  expect(report, "object pointing-end 2; object hold-end 1 4; object leave 2; ");
}

}  // namespace tangible::test
