#include <gst/video/video.h>
#ifdef TANGIBLE_HAS_ANALYTICS
#include <gst/analytics/analytics.h>
#endif

#include "api/results_field.hpp"
#include "common/buffer_frame.hpp"
#include "report/report_json.hpp"
#include "stages/region_mirror.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static std::string json_on(GObject* results) {
  g_autofree char* line = nullptr;
  g_object_get(results, "json", &line, nullptr);
  return line;
}

/// Plays the launch line, and visits its last buffer.
static void inspect_last(const std::string& description,
                         const std::function<void(GstBuffer*)>& visit) {
  Pipeline pipeline(description + " ! fakesink name=end");
  g_autoptr(GstBuffer) last = nullptr;
  pipeline.watch("end", "sink", [&](GstBuffer* buffer) { gst_buffer_replace(&last, buffer); });
  ck_assert(pipeline.run().empty() && last != nullptr);
  visit(last);
}

TEST(the_metadata_says_what_trackjson_does_at_any_size) {
  const std::string start = hands_source(1, "width=320,height=240", "truth=true") +
                            " ! videoscale ! video/x-raw,width=640,height=480";
  const std::string line = output_of(start + " ! trackjson").at(0);
  inspect_last(start, [&](GstBuffer* buffer) {
    const std::string read = json_on(results_object_on(buffer));
    ASSERT_CONTAINS(read, R"({"width":640,"height":480,"hands":[{)");
    ASSERT_CONTAINS(line, read.substr(1));
  });
}

TEST(results_that_a_program_holds_do_not_change_under_it) {
  Pipeline pipeline(hands_source(1) + " ! macsflow name=first ! acfdetect ! fakesink name=end");
  g_autoptr(GObject) early = nullptr;
  std::string late;
  pipeline.watch("first", "src",
                 [&](GstBuffer* buffer) { early = g_object_ref(results_object_on(buffer)); });
  pipeline.watch("end", "sink",
                 [&](GstBuffer* buffer) { late = json_on(results_object_on(buffer)); });
  pipeline.run();
  ASSERT_CONTAINS(late, "candidates");
  ck_assert(json_on(early) == R"({"width":320,"height":240})");
}

TEST(results_made_for_another_size_count_as_absent) {
  const std::string line =
      output_of(hands_source(1, "format=GRAY8,width=320,height=240", "truth=true") +
                " ! capssetter caps=video/x-raw,height=120 ! trackjson")
          .at(0);
  ASSERT_CONTAINS(line, R"("height":120})");
}

TEST(final_hands_are_mirrored_once_as_regions_of_interest) {
  inspect_last(
      hands_source(8) + hand_chain +
          " ! framediffseg ! videoscale ! video/x-raw,width=640,height=480",
      [](GstBuffer* buffer) {
        const std::vector<Hand> hands = parse_hands(json_on(results_object_on(buffer)));
        ck_assert_uint_eq(hands.size(), 2);
        ck_assert_uint_eq(gst_buffer_get_n_meta(buffer, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE),
                          2);
        for (const Hand& hand : hands) {
          const auto& region = *gst_buffer_get_video_region_of_interest_meta_id(buffer, hand.id);
          ck_assert_str_eq(g_quark_to_string(region.roi_type), "hand");
          ck_assert_double_gt(overlap(hand.box, Box(region.x, region.y, region.w, region.h)), 0.9);
        }
      });
}

TEST(other_detectors_regions_are_offered_and_our_own_are_not) {
  inspect_last(hands_source(8, "width=640,height=480") + hand_chain, [](GstBuffer* tracked) {
    g_autoptr(GstBuffer) buffer = gst_buffer_copy(tracked);
    gst_video_region_of_interest_meta_add_param(
        gst_buffer_add_video_region_of_interest_meta(buffer, "palm", 600, 40, 100, 60),
        gst_structure_new("detection", "confidence", G_TYPE_DOUBLE, 0.75, nullptr));
    gst_buffer_add_video_region_of_interest_meta(buffer, "outside", 700, 40, 100, 60);
    std::size_t wanted = 1;
#ifdef TANGIBLE_HAS_ANALYTICS
    GstAnalyticsODMtd detection;
    wanted += gst_analytics_relation_meta_add_od_mtd(gst_buffer_get_analytics_relation_meta(buffer),
                                                     g_quark_from_string("palm"), 600, 40, 100, 60,
                                                     0.75, &detection);
#endif
    GstVideoInfo info;
    gst_video_info_set_format(&info, GST_VIDEO_FORMAT_I420, 640, 480);
    StreamOrigin origin;
    const std::vector<Region> regions =
        foreign_regions_on(buffer, {640, 480}, BufferFrame(buffer, info, origin).results());
    ck_assert_uint_eq(regions.size(), wanted);
    for (const Region& region : regions)
      ck_assert(region.type == "palm" && region.box == Box(300, 20, 20, 30) &&
                region.confidence == 0.75F);
  });
}

#ifdef TANGIBLE_HAS_ANALYTICS
TEST(final_hands_are_mirrored_as_detections_with_their_tracks) {
  inspect_last(hands_source(8) + hand_chain +
                   " ! videoconvertscale ! video/x-raw,format=BGRx,width=640,height=480",
               [](GstBuffer* buffer) {
                 const std::vector<Hand> hands = parse_hands(json_on(results_object_on(buffer)));
                 GstAnalyticsRelationMeta* meta = gst_buffer_get_analytics_relation_meta(buffer);
                 ck_assert(hands.size() == 2 && gst_analytics_relation_get_length(meta) == 4);
                 gpointer position = nullptr;
                 for (const Hand& hand : hands) {
                   GstAnalyticsODMtd detection;
                   ck_assert(gst_analytics_relation_meta_iterate(
                       meta, &position, gst_analytics_od_mtd_get_mtd_type(), &detection));
                   ck_assert_str_eq(
                       g_quark_to_string(gst_analytics_od_mtd_get_obj_type(&detection)), "hand");
                   cv::Rect box;
                   gst_analytics_od_mtd_get_location(&detection, &box.x, &box.y, &box.width,
                                                     &box.height, nullptr);
                   ck_assert_double_gt(overlap(hand.box, box), 0.9);
                   GstAnalyticsTrackingMtd track;
                   guint64 id = 0;
                   ck_assert(gst_analytics_relation_meta_get_direct_related(
                       meta, detection.id, GST_ANALYTICS_REL_TYPE_RELATE_TO,
                       gst_analytics_tracking_mtd_get_mtd_type(), nullptr, &track));
                   GstClockTime first = 0;
                   GstClockTime last = 0;
                   gst_analytics_tracking_mtd_get_info(&track, &id, &first, &last, nullptr);
                   ck_assert(first < last && last == GST_BUFFER_PTS(buffer));
                   ck_assert_int_eq(id, hand.id);
                 }
               });
}
#endif

}  // namespace tangible::test
