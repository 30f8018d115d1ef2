#include <map>
#include <set>

#include "gst/streams/scenes.hpp"
#include "support/test.hpp"

namespace tangible::test {

static std::set<int> ids_in(const Tracks& tracks, std::size_t first, std::size_t end) {
  std::set<int> ids;
  for (std::size_t frame = first; frame < end; ++frame) {
    for (const Hand& each : tracks.at(frame)) ids.insert(each.id);
  }
  return ids;
}

static Outcome retimed(const TrackerKind& kind, const Recording& recording,
                       const std::function<GstClockTime(int)>& time_of) {
  int frame = 0;
  return outcome_of(
      kind, recording.source + " ! identity name=clock" + kind.chain(), [&](Pipeline& pipeline) {
        pipeline.watch("clock", "src",
                       [&](GstBuffer* buffer) { GST_BUFFER_PTS(buffer) = time_of(frame++); });
      });
}

constexpr GstClockTime tick = GST_SECOND / 30;

TEST(missing_repeated_and_backward_timestamps_keep_the_tracks) {
  const std::map<std::string, std::function<GstClockTime(int)>> clocks{
      {"missing", [](int) { return GST_CLOCK_TIME_NONE; }},
      {"half missing",
       [](int frame) { return frame % 2 == 0 ? frame * tick : GST_CLOCK_TIME_NONE; }},
      {"repeated", [](int frame) { return frame / 3 * 3 * tick; }},
      {"a nanosecond apart", [](int frame) { return frame; }},
      {"out of order", [](int frame) { return (frame ^ 1) * tick; }}};
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 16);
    for (const auto& [name, clock] : clocks) {
      const Outcome outcome = retimed(kind, recording, clock);
      assert_right(outcome, recording.truth, kind.list + (" " + name));
      ck_assert_uint_le(ids_in(outcome.tracks, 0, 16).size(), recording.truth.back().size());
    }
  }
}

TEST(a_long_gap_starts_the_tracks_afresh) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 20);
    const Outcome outcome = retimed(kind, recording, [](int frame) {
      return frame * tick + (frame < 10 ? 0 : 3600 * GST_SECOND);
    });
    ck_assert_double_gt(agreement_from(outcome.tracks, recording.truth, 15), 0.85);
    ck_assert_int_gt(*ids_in(outcome.tracks, 10, 20).begin(),
                     *ids_in(outcome.tracks, 0, 10).rbegin());
  }
}

TEST(five_and_240_frames_a_second_are_tracked) {
  for (const TrackerKind& kind : tracker_kinds()) {
    for (const auto [rate, frames, starting] : {std::array{5, 16, 4}, std::array{240, 48, 32}}) {
      const Recording recording(kind, frames, rate);
      const double score = agreement_from(outcome_of(kind, recording.source + kind.chain()).tracks,
                                          recording.truth, starting);
      ck_assert_msg(score > 0.8, "%s at %d: %g", kind.list, rate, score);
    }
  }
}

TEST(video_that_plays_backwards_after_a_seek_is_tracked) {
  for (const TrackerKind& kind : tracker_kinds()) {
    Recording recording(kind, 16);
    Outcome outcome =
        outcome_of(kind, recording.source + " ! jpegenc quality=95 ! avimux ! filesink location=" +
                             (scratch_folder() / "clip").string() + " videotestsrc num-buffers=1");
    outcome = outcome_of(
        kind,
        "filesrc location=" + (scratch_folder() / "clip").string() + " ! avidemux ! jpegdec" +
            kind.chain(),
        {}, [](GstElement* paused) {
          ck_assert(gst_element_seek(paused, -1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
                                     GST_SEEK_TYPE_SET, 0, GST_SEEK_TYPE_SET, 16 * tick));
        });
    outcome.tracks.erase(outcome.tracks.begin());  // the frame that was shown before the seek
    std::ranges::reverse(recording.truth);
    assert_right(outcome, recording.truth, kind.list);
  }
}

TEST(the_stream_may_end_at_any_point) {
  for (const TrackerKind& kind : tracker_kinds()) {
    for (const std::size_t frames : {0, 1, 2}) {
      const Outcome outcome = outcome_of(
          kind, cv::format("tracktestsrc pattern=%s num-buffers=%zu", kind.pattern, frames) +
                    kind.chain() + " post-messages=true ! trackoverlay");
      ck_assert(outcome.failure.empty() && outcome.frames_with_results == frames);
    }
  }
}

}  // namespace tangible::test
