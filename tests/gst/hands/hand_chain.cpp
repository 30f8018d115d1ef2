#include <fstream>
#include <set>
#include <utility>

#include "core/files.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static Tracks truth_of(int frames, const std::string& caps, const std::string& properties = "") {
  return tracks_of(hands_source(frames, caps, properties + " truth=true"));
}

constexpr const char* small = "width=320,height=240";

TEST(two_hands_are_tracked_with_two_ids) {
  for (const std::string seed : {"seed=0", "seed=1", "seed=2"}) {
    const Tracks found = tracks_of(hands_source(60, small, seed) + hand_chain);
    ck_assert_double_gt(agreement(found, truth_of(60, small, seed)), 0.93);
    std::set<int> ids;
    for (const auto& hands : found) {
      for (const Hand& hand : hands) ids.insert(hand.id);
    }
    ck_assert_uint_eq(ids.size(), 2);
  }
}

TEST(an_empty_desk_has_no_hands) {
  for (const auto& hands : tracks_of(hands_source(60, small, "hands=0") + hand_chain))
    ck_assert(hands.empty());
}

TEST(macs_and_each_of_the_papers_strategies_follow_one_hand) {
  const Tracks truth = truth_of(40, small, "hands=1");
  const std::string source = hands_source(40, small, "hands=1");
  ck_assert_double_gt(agreement(tracks_of(source + " ! macsflow ! skinseg ! shapepf"), truth), 0.6);
  for (const std::string strategy : {"ref", "prop", "prop-rob", "all"}) {
    ck_assert_double_gt(agreement(tracks_of(source + hand_chain + " strategy=" += strategy), truth),
                        0.8);
  }
}

TEST(the_same_input_gives_the_same_lines_also_after_a_restart) {
  Pipeline pipeline(hands_source(20) + hand_chain + " ! trackjson ! fakesink name=output");
  std::string lines;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) { lines += bytes_of(buffer); });
  pipeline.run();
  const std::string first = std::exchange(lines, "");
  pipeline.run();
  ASSERT_CONTAINS(first, "\"id\":2");
  ck_assert(lines == first);
}

TEST(results_follow_scaling_and_conversion) {
  const Tracks found =
      tracks_of(hands_source(30) +
                " ! macsflow ! videoconvert ! video/x-raw,format=BGRx ! skinseg ! shapepf ! "
                "videoscale ! video/x-raw,width=160,height=120"
                " ! acfdetect ! afmfuse ! videoscale ! video/x-raw,width=640,height=480");
  ck_assert_double_gt(agreement(found, truth_of(30, "width=640,height=480")), 0.9);
}

TEST(results_are_dropped_and_never_stale_after_other_geometry) {
  for (const std::string change :
       {"videocrop left=50", "videoflip video-direction=horiz", "videobox left=-50",
        "videoflip ! videobox left=-50 right=50", "videoflip ! videoflip video-direction=180",
        "videoscale ! video/x-raw,width=320,height=320,pixel-aspect-ratio=1/1"}) {
    Pipeline pipeline(hands_source(3) + hand_chain + " ! " +=
                      change + " ! trackjson ! fakesink name=output");
    pipeline.watch("output", "sink", [](GstBuffer* buffer) {
      ck_assert(bytes_of(buffer).find("hands") == std::string::npos);
    });
    pipeline.run();
    ck_assert_uint_eq(pipeline.warnings().size(), 1);
    ASSERT_CONTAINS(pipeline.warnings()[0], "drops results");
  }
}

TEST(results_pass_a_videoflip_that_does_nothing) {
  const Tracks wanted = tracks_of(hands_source(12) + hand_chain);
  for (const std::string flip : {" ! videoflip", " ! videoflip video-direction=auto ! queue"}) {
    const Tracks found =
        tracks_of(hands_source(12) + " ! macsflow ! videoflip ! skinseg ! shapepf" +
                      " ! acfdetect ! afmfuse" += flip);
    ck_assert(wanted.back().size() == 2 && found.back().size() == 2);
    ck_assert(found.back()[0].box == wanted.back()[0].box);
  }
}

TEST(a_seek_starts_the_tracks_afresh) {
  Pipeline pipeline(hands_source(1000) + hand_chain + " ! trackjson ! fakesink name=output");
  std::vector<std::string> lines;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) { lines.push_back(bytes_of(buffer)); });
  pipeline.run([](GstElement* paused) {
    gst_element_seek(paused, 1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET,
                     5 * GST_SECOND, GST_SEEK_TYPE_SET, 5.5 * GST_SECOND);
  });
  ASSERT_CONTAINS(lines.at(1), "\"pts\":5.0,");
  ck_assert(parse_hands(lines[1]).empty());
  ck_assert_uint_eq(parse_hands(lines.back()).size(), 2);
}

TEST(a_property_can_change_while_playing) {
  Pipeline pipeline(hands_source(30) + hand_chain +
                    " name=fusion ! trackjson ! fakesink name=output");
  Tracks tracks;
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) {
    tracks.push_back(parse_hands(bytes_of(buffer)));
    if (tracks.size() == 20) g_object_set(pipeline.element("fusion"), "max-hands", 1, nullptr);
  });
  pipeline.run();
  ck_assert(tracks.at(19).size() == 2 && tracks.at(20).size() == 1);
}

TEST(a_missing_stage_is_named) {
  const auto failure_with = [](const std::string& stages) {
    return failure_of([&] { output_of(hands_source(2) + stages); });
  };
  ASSERT_CONTAINS(failure_with(" ! macsflow ! shapepf"), "add skinseg before");
  ASSERT_CONTAINS(failure_with(" ! skinseg ! shapepf ! afmfuse"), "add acfdetect before");
  ASSERT_CONTAINS(failure_with(" ! acfdetect ! afmfuse strategy=ref"), "add shapepf before");
}

TEST(a_missing_or_damaged_model_is_named) {
  const auto damaged = scratch_folder() / "damaged.model";
  std::string bytes = read_file(TANGIBLE_SOURCE_DIR "/lib/models/hands.model", 64);
  ++bytes[bytes.size() / 2];
  write_file(damaged, bytes);
  for (const std::string stage : {" ! skinseg model=", " ! acfdetect model="}) {
    ASSERT_CONTAINS(failure_of([&] { output_of(hands_source(2) + stage + "absent.model"); }),
                    "absent.model: No such file");
    ASSERT_CONTAINS(failure_of([&] { output_of(hands_source(2) + stage + damaged.string()); }),
                    "damaged.model: the model is damaged");
  }
}

TEST(real_hands_are_tracked) {
  const auto data = real_data();
  for (const char* name : {"ego-homehands-washing-cup", "ego-egogestar-carret-10"}) {
    const auto clip = data / "hands" / "test" / name;
    const Tracks all = tracks_of("filesrc location=\"" + (clip / "video.mp4").string() +
                                 "\" ! decodebin" + hand_chain);
    Tracks found;
    Tracks truth;
    std::ifstream labels(clip / "truth.jsonl");
    for (std::string line; std::getline(labels, line);) {
      found.push_back(all.at(6 * truth.size()));
      truth.push_back(parse_hands(line));
    }
    ck_assert_double_gt(agreement(found, truth), 0.85);
  }
}

}  // namespace tangible::test
