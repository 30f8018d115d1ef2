#include <atomic>
#include <set>

#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static std::set<int> ids_in(const Tracks& tracks) {
  std::set<int> ids;
  for (const auto& hands : tracks) {
    for (const Hand& hand : hands) ids.insert(hand.id);
  }
  return ids;
}

TEST(live_yuy2_and_mjpeg_are_tracked_with_no_added_latency) {
  const Tracks truth = tracks_of(hands_source(15, "width=320,height=240", "truth=true"));
  for (const std::string delivery : {"", " ! jpegenc ! decodebin"}) {
    Pipeline pipeline(hands_source(15, "format=YUY2,width=320,height=240", "is-live=true") +
                      delivery + " ! identity name=before" + hand_chain +
                      " ! trackoverlay ! trackjson name=after ! fakesink sync=true");
    const auto latency_at = [&](const char* element) {
      g_autoptr(GstQuery) query = gst_query_new_latency();
      gboolean live = FALSE;
      GstClockTime least = 0;
      ck_assert(gst_element_query(pipeline.element(element), query));
      gst_query_parse_latency(query, &live, &least, nullptr);
      ck_assert(live);
      return least;
    };
    Tracks found;
    pipeline.watch("after", "src", [&](GstBuffer* line) {
      found.push_back(parse_hands(bytes_of(line)));
      ck_assert(latency_at("after") == latency_at("before"));
    });
    ck_assert(pipeline.run().empty());
    ck_assert_double_gt(agreement(found, truth), 0.85);
  }
}

TEST(frames_that_the_sink_calls_late_are_dropped_unseen_and_ids_hold) {
  Pipeline pipeline(hands_source(45) + " ! identity name=camera" + hand_chain +
                    " ! trackjson name=json ! fakesink name=end");
  Tracks found;
  pipeline.watch("end", "sink", [&](GstBuffer* line) {
    found.push_back(parse_hands(bytes_of(line)));
    // As a sink does that can show only each third frame.
    gst_element_send_event(pipeline.element("json"),
                           gst_event_new_qos(GST_QOS_TYPE_UNDERFLOW, 3, 40 * GST_MSECOND,
                                             GST_BUFFER_PTS(line) + 40 * GST_MSECOND));
  });
  std::size_t dropped = 0;
  pipeline.listen([&](GstMessage* message) {
    if (message->type != GST_MESSAGE_QOS) return;
    ASSERT_CONTAINS(GST_MESSAGE_SRC_NAME(message), "macsflow");
    ++dropped;
  });
  ck_assert(pipeline.run().empty());
  ck_assert(dropped >= 20 && found.size() + dropped == 45);
  ck_assert(ids_in(found).size() == 2 && found.back().size() == 2);
}

TEST(behind_a_leaky_queue_an_overloaded_tracker_gets_fresh_frames) {
  constexpr int frames = 45;
  Pipeline pipeline(hands_source(frames, "format=YUY2,width=320,height=240", "is-live=true") +
                    " ! queue name=queue leaky=downstream max-size-buffers=1" + hand_chain +
                    " ! trackjson ! fakesink name=end");
  std::atomic<int> captured = 0;
  pipeline.watch("queue", "sink", [&](GstBuffer*) { ++captured; });
  Tracks found;
  GstClockTime last = 0;
  pipeline.watch("end", "sink", [&](GstBuffer* line) {
    found.push_back(parse_hands(bytes_of(line)));
    last = GST_BUFFER_PTS(line);
    // The load is counted in frames, so that the machine's speed does not matter.
    for (const int until = std::min(captured + 3, frames); captured < until;) g_usleep(1000);
  });
  ck_assert(pipeline.run().empty());
  ck_assert(found.size() <= frames / 3 + 3 && last >= (frames - 2) * GST_SECOND / 30);
  ck_assert(ids_in(found).size() == 2 && found.back().size() == 2);
}

}  // namespace tangible::test
