#include <gst/video/video.h>

#include <opencv2/core.hpp>

#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static std::string upright_source() { return hands_source(10, "format=RGB,width=320,height=240"); }

/// Stored turned, with the tag that turns it back, as phones do.
static std::string tagged_source(const std::string& flip, const std::string& tag) {
  return upright_source() + " ! videoflip video-direction=" + flip +
         " ! taginject tags=image-orientation=" + tag;
}

static cv::Mat3b last_picture_of(const std::string& description) {
  std::string bytes = output_of(description).back();
  return cv::Mat3b(240, 320, reinterpret_cast<cv::Vec3b*>(bytes.data())).clone();
}

TEST(results_and_overlay_are_upright_whatever_the_rotation_tag) {
  const Tracks wanted = tracks_of(upright_source() + hand_chain);
  const std::string overlay = std::string(hand_chain) + " ! trackoverlay";
  const cv::Mat3b drawn = last_picture_of(upright_source() + overlay);
  const double ink = cv::norm(drawn, last_picture_of(upright_source()));
  for (const auto& [flip, tag] : {std::pair("90l", "rotate-90"),
                                  {"180", "rotate-180"},
                                  {"90r", "rotate-270"},
                                  {"horiz", "flip-rotate-0"}}) {
    const std::string source = tagged_source(flip, tag);
    const std::string line = output_of(source + hand_chain + " ! trackjson")[0];
    ASSERT_CONTAINS(line, R"("width":320,"height":240)");
    for (const char* before : {"", " ! videoflip video-direction=auto"}) {
      const Tracks found = tracks_of(source + before + hand_chain);
      ck_assert(found.back().size() == 2 && found.back()[0].box == wanted.back()[0].box);
    }
    const cv::Mat3b shown = last_picture_of(source + overlay + " ! videoflip video-direction=auto");
    ck_assert_double_lt(cv::norm(shown, drawn), 0.2 * ink);
  }
}

TEST(regions_stay_on_the_stored_picture) {
  const Box hand = tracks_of(upright_source() + hand_chain).back().at(0).box;
  Pipeline pipeline(tagged_source("90l", "rotate-90") + hand_chain + " name=last ! fakesink");
  Box region;
  pipeline.watch("last", "src", [&](GstBuffer* buffer) {
    if (const auto* meta = gst_buffer_get_video_region_of_interest_meta(buffer))
      region = Box(meta->x, meta->y, meta->w, meta->h);
  });
  pipeline.run();
  ck_assert_float_gt(overlap(region, {hand.y, 320 - hand.br().x, hand.height, hand.width}), 0.9);
}

TEST(objects_are_tracked_in_a_rotated_video) {
  const std::string source =
      "tracktestsrc pattern=table num-buffers=12 ! video/x-raw,width=800,height=450";
  const std::string tracker = " ! photracker model=\"" TANGIBLE_TOY_MODEL "\" ! trackjson";
  const auto wanted = parse_hands(output_of(source + tracker).back(), "objects");
  const auto found = parse_hands(
      output_of(source +
                " ! videoflip video-direction=90l ! taginject tags=image-orientation=rotate-90" +
                tracker)
          .back(),
      "objects");
  ck_assert(wanted.size() == 4 && agreement({found}, {wanted}) == 1);
}

TEST(labels_are_written_for_a_mirror_that_follows) {
  const std::string overlay = upright_source() + hand_chain + " ! trackoverlay";
  cv::Mat3b mirrored;
  cv::flip(last_picture_of(overlay + " ! videoflip video-direction=horiz"), mirrored, 1);
  const cv::Mat3b plain = last_picture_of(overlay);
  const int changed = cv::countNonZero(mirrored.reshape(1) != plain.reshape(1));
  ck_assert(changed > 0 && changed < 0.02 * static_cast<double>(plain.total()));
}

}  // namespace tangible::test
