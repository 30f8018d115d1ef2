#include "gst/streams/scenes.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(blank_or_noisy_frames_of_any_size_show_nothing) {
  const std::vector<std::tuple<const char*, const char*, int>> cases{
      {"snow", "I420,width=1,height=1", 3},
      {"snow", "YUY2,width=3,height=501", 3},
      {"snow", "NV12,width=4001,height=2", 3},
      {"snow", "I420,width=2,height=4001", 3},
      {"snow", "RGB,width=255,height=257", 3},
      {"black", "I420,width=641,height=479", 8},
      {"white", "BGRx,width=480,height=854", 8},
      {"black", "I420,width=7680,height=4320", 2},
      {"solid-color foreground-color=0xff808080", "I420,width=1921,height=1081", 8}};
  for (const TrackerKind& kind : tracker_kinds()) {
    for (const auto& [pattern, caps, frames] : cases) {
      const Outcome outcome = outcome_of(
          kind, cv::format("videotestsrc pattern=%s num-buffers=%d ! video/x-raw,format=%s",
                           pattern, frames, caps) +
                    kind.chain() +
                    " ! trackoverlay masks=true flow=true particles=true candidates=true ! tee "
                    "name=split ! queue ! tuioenc ! fakesink split. ! queue");
      ck_assert_msg(outcome.failure.empty() &&
                        std::cmp_equal(outcome.frames_with_results, frames) &&
                        outcome.tracks.back().empty(),
                    "%s, %s: %s", kind.list, caps, outcome.failure.c_str());
    }
  }
}

TEST(each_format_size_and_pixel_shape_gives_the_same_tracks) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 8);
    const auto sized = [&](int height, int narrowing) {
      return cv::format("width=%d,height=%d,pixel-aspect-ratio=%d/1",
                        height * kind.size.width / kind.size.height / narrowing, height, narrowing);
    };
    std::vector<std::string> cases{sized(360, 1), sized(1080, 1), sized(2160, 1), sized(720, 2)};
    for (const char* format : {"NV12", "YUY2", "RGB", "xBGR", "P010_10LE"})
      cases.push_back(std::string("format=") + format);

    for (const std::string& caps : cases)
      assert_right(
          outcome_of(kind, recording.source + " ! videoconvert ! videoscale ! video/x-raw," + caps +
                               kind.chain()),
          recording.truth, kind.list + (" " + caps));
  }
}

TEST(portrait_video_is_tracked) {
  for (TrackerKind kind : tracker_kinds()) {
    kind.size = {kind.size.width, kind.size.width * 5 / 4};
    const Recording recording(kind, 10);
    assert_right(outcome_of(kind, recording.source + kind.chain()), recording.truth, kind.list,
                 0.8);
  }
}

TEST(size_and_format_may_change_in_mid_stream) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 24);
    int frame = 0;
    const Outcome outcome = outcome_of(
        kind,
        recording.source +
            " ! videoconvert ! videoscale ! capsfilter name=shape caps-change-mode=delayed" +
            kind.chain(),
        [&](Pipeline& pipeline) {
          pipeline.watch("shape", "src", [&, shape = pipeline.element("shape")](GstBuffer*) {
            const std::string caps = cv::format("video/x-raw,format=BGRx,width=%d,height=%d",
                                                kind.size.width * 3 / 2, kind.size.height * 3 / 2);
            if (++frame == 12) gst_util_set_object_arg(G_OBJECT(shape), "caps", caps.c_str());
          });
        });
    ck_assert_str_eq(outcome.failure.c_str(), "");
    ck_assert_double_gt(agreement_from(outcome.tracks, recording.truth, 18), 0.85);
    for (const Hand& old : outcome.tracks[10])
      ck_assert_msg(std::ranges::count(outcome.tracks.back(), old.id, &Hand::id) == 1, "%s",
                    kind.list);
  }
}

TEST(nothing_outlives_a_scene_cut) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording before(kind, 12);
    const Recording after(kind, 12, 30, 3);
    const Outcome outcome = outcome_of(
        kind, before.source + " ! both. " + after.source +
                  " ! both. concat name=both ! identity single-segment=true" + kind.chain());
    const Tracks later(outcome.tracks.begin() + 12, outcome.tracks.end());
    for (const Hand& old : outcome.tracks[11])
      ck_assert_msg(std::ranges::count(later[0], old.id, &Hand::id) == 0, "%s", kind.list);
    ck_assert_double_gt(agreement_from(later, after.truth, 6), 0.85);
  }
}

}  // namespace tangible::test
