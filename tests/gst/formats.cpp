#include <gst/video/video.h>

#include "common/results_meta.hpp"
#include "image/working_image.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

/// The working image that the stages get from the first frame, as RGB.
static cv::Mat seen_through(const std::string& source) {
  Pipeline pipeline(source + " ! macsflow name=stage ! fakesink");
  cv::Mat rgb;
  pipeline.watch("stage", "src", [&](GstBuffer* buffer) {
    const auto& planes = find_results(buffer)->find<WorkingImage>()->levels[1].rgb;
    cv::merge(std::array<cv::Mat, 3>{planes[0].mat(), planes[1].mat(), planes[2].mat()}, rgb);
  });
  const std::string failure = pipeline.run();
  ck_assert_str_eq(failure.c_str(), "");
  return rgb;
}

static double difference(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_L1) / static_cast<double>(a.total() * 3);
}

TEST(every_format_and_colorimetry_shows_the_same_picture) {
  const std::string source = hands_source(1, "format=RGB,width=642,height=481");
  const cv::Mat wanted = seen_through(source);
  for (const std::string format : {"I420",
                                   "YV12",
                                   "NV12",
                                   "NV21",
                                   "YUY2",
                                   "UYVY",
                                   "Y42B",
                                   "Y444",
                                   "BGR",
                                   "RGBx",
                                   "BGRx",
                                   "xRGB",
                                   "xBGR",
                                   "RGBA",
                                   "BGRA",
                                   "ARGB",
                                   "ABGR",
                                   "GBR",
                                   "A420",
                                   "NV16",
                                   "NV24",
                                   "I422_10LE",
                                   "Y444_10LE",
                                   "A422_10LE",
                                   "A444_10LE",
                                   "I420_12LE",
                                   "I422_12LE",
                                   "Y444_12LE",
                                   "I420,colorimetry=bt709",
                                   "I420,colorimetry=(string)1:4:0:0",
                                   "I420_10LE,colorimetry=bt2020",
                                   "P010_10LE,colorimetry=bt709"}) {
    const std::string caps = "format=" + format;
    // Once through GStreamer's converter, and once as our own source writes it.
    const double converted = difference(
        seen_through(source + " ! videoconvert dither=none ! video/x-raw," += caps), wanted);
    const double written =
        difference(seen_through(hands_source(1, caps + ",width=642,height=481")), wanted);
    ck_assert_msg(converted < 1.6 && written < 1, "%s differs by %f and %f", format.c_str(),
                  converted, written);
  }
}

TEST(padded_strides_and_crop_tags_are_honoured) {
  const std::string whole = hands_source(1, "format=I420,width=700,height=520");
  const cv::Mat wanted = seen_through(whole + " ! videocrop left=20 right=40 top=30 bottom=10");

  const auto seen_with = [&](const std::function<void(GstBuffer*, GstVideoInfo&)>& tag) {
    Pipeline pipeline(whole +
                      " ! capssetter name=relabel caps=video/x-raw,width=640,height=480 ! skinseg "
                      "name=stage ! fakesink");
    pipeline.watch("relabel", "src", [&](GstBuffer* buffer) {
      GstVideoInfo layout;
      gst_video_info_set_format(&layout, GST_VIDEO_FORMAT_I420, 700, 520);
      tag(buffer, layout);
    });
    cv::Mat red;
    pipeline.watch("stage", "src", [&](GstBuffer* buffer) {
      red = find_results(buffer)->find<WorkingImage>()->levels[1].rgb[0].mat().clone();
    });
    pipeline.run();
    cv::Mat wanted_red;
    cv::extractChannel(wanted, wanted_red, 0);
    return cv::norm(red, wanted_red, cv::NORM_INF);
  };
  ck_assert_double_eq(seen_with([](GstBuffer* buffer, GstVideoInfo& layout) {
                        layout.offset[0] += 30 * layout.stride[0] + 20;
                        for (const int plane : {1, 2})
                          layout.offset[plane] += 15 * layout.stride[plane] + 10;
                        gst_buffer_add_video_meta_full(buffer, {}, GST_VIDEO_FORMAT_I420, 640, 480,
                                                       3, layout.offset, layout.stride);
                      }),
                      0);
  ck_assert_double_eq(seen_with([](GstBuffer* buffer, GstVideoInfo&) {
                        gst_buffer_add_video_meta(buffer, {}, GST_VIDEO_FORMAT_I420, 700, 520);
                        GstVideoCropMeta* crop = gst_buffer_add_video_crop_meta(buffer);
                        std::tie(crop->x, crop->y, crop->width, crop->height) =
                            std::tuple(20, 30, 640, 480);
                      }),
                      0);
}

TEST(analysers_neither_copy_nor_change_pixels) {
  Pipeline pipeline(hands_source(5) + " ! tee name=split" + hand_chain +
                    " name=last ! fakesink async=false split. ! fakesink async=false");
  GstMemory* memory = nullptr;
  std::string pixels;
  int frames = 0;
  pipeline.watch("split", "sink", [&](GstBuffer* buffer) {
    memory = gst_buffer_peek_memory(buffer, 0);
    pixels = bytes_of(buffer);
  });
  pipeline.watch("last", "src", [&](GstBuffer* buffer) {
    frames += gst_buffer_peek_memory(buffer, 0) == memory && bytes_of(buffer) == pixels ? 1 : 0;
  });
  pipeline.run();
  ck_assert_int_eq(frames, 5);
}

/// Black, 18% grey, the white of paper and a red, by the tables and formulas of BT.2408 and
/// BT.2087.
TEST(high_dynamic_range_is_read_as_the_standard_one) {
  const auto seen_as = [](const char* colour, const std::string& transfer) {
    return seen_through("videotestsrc num-buffers=1 pattern=solid-color foreground-color=0xff" +
                        std::string(colour) +
                        " ! video/x-raw,format=RGB,width=64,height=48"
                        " ! capssetter caps=video/x-raw,colorimetry=(string)1:1:" +
                        transfer + ":7")
        .at<cv::Vec3b>(5, 5);
  };
  const auto assert_near = [](const cv::Vec3b& seen, const cv::Vec3b& wanted) {
    ck_assert_msg(cv::norm(seen, wanted, cv::NORM_INF) < 9, "%d %d %d", seen[0], seen[1], seen[2]);
  };
  const std::string hlg = std::to_string(GST_VIDEO_TRANSFER_ARIB_STD_B67);
  const std::string pq = std::to_string(GST_VIDEO_TRANSFER_SMPTE2084);
  for (const std::string& transfer : {hlg, pq}) {
    assert_near(seen_as("000000", transfer), {0, 0, 0});
    assert_near(seen_as("616161", transfer), {108, 108, 108});
  }
  assert_near(seen_as("bfbfbf", hlg), {240, 240, 240});
  assert_near(seen_as("949494", pq), {240, 240, 240});
  assert_near(seen_as("765249", pq), {180, 60, 60});
}

}  // namespace tangible::test
