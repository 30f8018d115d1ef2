#include <gst/video/video.h>

#include "report/report_json.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

TEST(trackjson_writes_a_line_for_every_frame) {
  const auto lines = output_of(
      "videotestsrc pattern=black num-buffers=2 ! video/x-raw,width=64,height=48,framerate=25/1" +
      std::string(hand_chain) + " ! trackjson");
  ck_assert_str_eq(lines.at(1).c_str(),
                   R"({"frame":1,"pts":0.04,"width":64,"height":48,"hands":[]})"
                   "\n");
}

TEST(a_line_is_json_whatever_its_values) {
  Report report;
  report.pts = NAN;
  report.recognised = {{"a\":[\n\xFF", {100, 0.125, -2.5, INFINITY}, {}}};
  const std::string line = json_line_of(report);
  ck_assert_str_eq(line.c_str(), R"({"pts":null,"width":0,"height":0,"recognised":)"
                                 R"([{"label":"a\":[\n�","box":[100.0,0.125,-2.5,null]}]})");
}

TEST(a_recorded_line_is_read_back_whole) {
  for (const std::string& stages :
       std::vector<std::string>{" ! handtracker", " ! acfdetect", " ! framediffseg",
                                " ! photracker model=\"" TANGIBLE_TOY_MODEL "\""}) {
    const std::string scene = stages.find("pho") != std::string::npos ? "table" : "hands";
    const std::string line = output_of(hands_source(8, "width=640,height=480", "pattern=" + scene) +
                                       stages + " ! trackjson")
                                 .back();
    ASSERT_CONTAINS(line, "\"box\"");
    ck_assert(json_line_of(report_from(line)) + '\n' == line);
  }
}

TEST(trackjson_lists_candidates_until_they_are_fused) {
  const std::string alone =
      output_of(hands_source(1) + " ! acfdetect max-candidates=2 ! trackjson").at(0);
  ck_assert_double_eq(agreement({parse_hands(alone, "candidates")},
                                tracks_of(hands_source(1, "width=320,height=240", "truth=true"))),
                      1);
  ck_assert(alone.find("hands") == std::string::npos);
  ck_assert(output_of(hands_source(1) + hand_chain + " ! trackjson").at(0).find("candidates") ==
            std::string::npos);
}

TEST(trackoverlay_draws_on_the_box_and_leaves_the_rest) {
  const std::string caps = "format=RGB,width=640,height=480";
  const std::string source = hands_source(1, caps, "hands=1 truth=true");
  const Box box = tracks_of(source).at(0).at(0).box;
  std::string plain = output_of(source).at(0);
  std::string drawn = output_of(source + " ! trackoverlay").at(0);
  const cv::Mat3b before(480, 640, reinterpret_cast<cv::Vec3b*>(plain.data()));
  cv::Mat3b after(480, 640, reinterpret_cast<cv::Vec3b*>(drawn.data()));
  const cv::Vec3b edge = after(cvFloor(centre(box).y), cvFloor(box.x));
  ck_assert(edge[1] > 200 && edge[0] < 80);
  const cv::Rect near = cells_under(box + cv::Size2f(60, 60) - Point(30, 30), 1, after.size());
  before(near).copyTo(after(near));
  ck_assert(drawn == plain);
}

TEST(trackoverlay_draws_each_detail_on_request) {
  const auto last_frame = [](const std::string& properties) {
    return output_of(hands_source(8, "format=P010_10LE,width=320,height=240") + hand_chain +
                     " ! trackoverlay " + properties)
        .back();
  };
  const std::string usual = last_frame("");
  ck_assert(usual == last_frame(""));
  for (const char* property :
       {"masks=true", "flow=true", "particles=true", "candidates=true", "trail=0"})
    ck_assert(last_frame(property) != usual);
}

TEST(trackoverlay_leaves_the_other_branch_of_a_tee_clean) {
  const std::string source = hands_source(1, "width=320,height=240", "truth=true");
  ck_assert(
      output_of(source + " ! tee name=split ! trackoverlay ! queue ! fakesink split. ! queue") ==
      output_of(source));
}

TEST(trackoverlay_hands_a_composition_to_a_sink_that_takes_one) {
  const std::string source = hands_source(1, "format=BGRx,width=640,height=480", "truth=true");
  const std::string plain = output_of(source).at(0);
  std::string drawn = output_of(source + " ! trackoverlay").at(0);
  for (const std::string sink : {"fakevideosink name=sink",
                                 "videoconvert ! capsfilter name=sink "
                                 "caps=video/x-raw(meta:GstVideoOverlayComposition) ! fakesink"}) {
    Pipeline pipeline(source + " ! trackoverlay ! " += sink);
    std::string composed;
    pipeline.watch("sink", "sink", [&](GstBuffer* buffer) {
      ck_assert(bytes_of(buffer) == plain);
      GstVideoInfo info;
      gst_video_info_set_format(&info, GST_VIDEO_FORMAT_BGRx, 640, 480);
      g_autoptr(GstBuffer) shown = gst_buffer_copy_deep(buffer);
      GstVideoFrame frame;
      gst_video_frame_map(&frame, &info, shown, GST_MAP_READWRITE);
      gst_video_overlay_composition_blend(
          gst_buffer_get_video_overlay_composition_meta(buffer)->overlay, &frame);
      gst_video_frame_unmap(&frame);
      composed = bytes_of(shown);
    });
    ck_assert(pipeline.run().empty() && composed.size() == drawn.size());
    ck_assert_double_le(cv::norm(cv::Mat(480, 640, CV_8UC4, composed.data()),
                                 cv::Mat(480, 640, CV_8UC4, drawn.data()), cv::NORM_INF),
                        6);
  }
}

TEST(trackoverlay_draws_itself_when_the_video_is_scaled_before_the_sink) {
  Pipeline pipeline(hands_source(1, "width=320,height=240", "truth=true") +
                    " ! trackoverlay name=overlay ! videoscale ! video/x-raw,width=160,height=120 "
                    "! fakevideosink");
  bool composed = true;
  pipeline.watch("overlay", "src", [&](GstBuffer* buffer) {
    composed = gst_buffer_get_video_overlay_composition_meta(buffer) != nullptr;
  });
  ck_assert(pipeline.run().empty() && !composed);
}

}  // namespace tangible::test
