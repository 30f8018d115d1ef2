#include <span>

#include "gst/streams/scenes.hpp"
#include "support/test.hpp"

namespace tangible::test {

constexpr int frames = 9;

TEST(elements_that_keep_the_picture_keep_the_results_in_any_place) {
  for (const TrackerKind& kind : std::span(tracker_kinds()).first(2)) {
    const Recording recording(kind, frames);
    const std::string larger = cv::format("videoscale ! video/x-raw,width=%d,height=%d",
                                          kind.size.width * 3 / 2, kind.size.height * 3 / 2);
    for (const std::string& between :
         std::vector<std::string>{"queue", "tee name=split ! queue ! fakesink split. ! queue",
                                  "videoconvert ! video/x-raw,format=BGRx", larger}) {
      for (std::size_t position = 1; position <= kind.stages.size(); ++position)
        assert_right(outcome_of(kind, recording.source + kind.chain(position, between)),
                     recording.truth, kind.chain(position, between));
    }
  }
}

TEST(videorate_may_repeat_or_drop_frames_in_any_place) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 2 * frames);
    for (const int rate : {15, 60}) {
      const std::string between =
          "videorate ! video/x-raw,framerate=" + std::to_string(rate) + "/1";
      Tracks truth;
      for (int frame = 0; frame < (2 * frames - 2) * rate / 30; ++frame)
        truth.push_back(recording.truth[frame * 30 / rate]);
      for (const std::size_t position :
           {std::size_t{1}, kind.stages.size() - 2, kind.stages.size()})
        assert_right(outcome_of(kind, recording.source + kind.chain(position, between)), truth,
                     kind.chain(position, between));
    }
  }
}

TEST(after_other_geometry_results_are_right_or_a_message_says_why_not) {
  for (const TrackerKind& kind : std::span(tracker_kinds()).first(2)) {
    const Recording recording(kind, frames);
    const std::string square =
        cv::format(" ! video/x-raw,width=%d,height=%d", kind.size.width, kind.size.width);
    for (const std::string& between : std::vector<std::string>{
             "videocrop left=40", "videobox left=-60", "videobox left=-60 right=60",
             "videoflip video-direction=horiz", "videoscale" + square + ",pixel-aspect-ratio=1/1",
             "videoscale add-borders=false" + square}) {
      const Tracks wanted = outcome_of(kind, recording.source + kind.chain(0, between)).tracks;
      for (std::size_t position = 1; position <= kind.stages.size(); ++position) {
        const Outcome outcome = outcome_of(kind, recording.source + kind.chain(position, between));
        if (outcome.frames_with_results > 0) {
          assert_right(outcome, wanted, kind.chain(position, between), 0.75);
        } else {
          ASSERT_CONTAINS(
              outcome.failure + (outcome.warnings.empty() ? "" : outcome.warnings.back()),
              "drops results");
        }
      }
    }
  }
}

TEST(a_full_queue_between_stages_costs_little) {
  for (const TrackerKind& kind : tracker_kinds()) {
    const Recording recording(kind, 50);
    const double plain =
        agreement(outcome_of(kind, recording.source + kind.chain()).tracks, recording.truth);
    for (std::size_t position = std::max<std::size_t>(kind.stages.size(), 4) - 3;
         position < kind.stages.size(); ++position) {
      const std::string chain = kind.chain(position, "queue min-threshold-buffers=15");
      const double queued =
          agreement(outcome_of(kind, recording.source + chain).tracks, recording.truth);
      ck_assert_msg(queued >= plain - 0.02, "%s: %g, against %g", chain.c_str(), queued, plain);
    }
  }
}

TEST(stages_in_the_wrong_order_say_which_is_right) {
  for (const TrackerKind& kind : tracker_kinds()) {
    for (std::size_t second = 1; second < kind.stages.size(); ++second) {
      TrackerKind swapped = kind;
      std::swap(swapped.stages[second - 1], swapped.stages[second]);
      ASSERT_CONTAINS(
          outcome_of(kind, "videotestsrc num-buffers=2 ! video/x-raw,format=I420" + swapped.chain())
              .failure,
          kind.list == std::string("hands")
              ? "macsflow ! skinseg ! shapepf ! acfdetect ! handpose ! afmfuse ! handgesture"
              : "framediffseg ! phorecog ! phopose");
    }
  }
}

}  // namespace tangible::test
