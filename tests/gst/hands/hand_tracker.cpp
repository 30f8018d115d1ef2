#include <gst/video/video.h>

#include <map>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "lib/hands/installed_networks.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

using nlohmann::json;
constexpr const char* small = "width=320,height=240";

static std::vector<json> lines_of(const std::string& description) {
  std::vector<json> lines;
  for (const std::string& line : output_of(description + " ! trackjson"))
    lines.push_back(json::parse(line));
  return lines;
}

TEST(with_no_networks_auto_is_the_classic_chain_and_says_so_once) {
  const std::string tracker = " ! handtracker name=tracker models=" + scratch_folder().string();
  ck_assert(lines_of(hands_source(8) + tracker) ==
            lines_of(hands_source(8) + " ! macsflow ! skinseg ! acfdetect ! afmfuse"));

  std::vector<std::string> notes;
  Pipeline pipeline(hands_source(8) + tracker + " ! fakesink");
  g_autoptr(GstBus) bus = gst_element_get_bus(GST_ELEMENT_PARENT(pipeline.element("tracker")));
  gst_bus_enable_sync_message_emission(bus);
  g_signal_connect(bus, "sync-message::info",
                   G_CALLBACK(+[](GstBus*, GstMessage* message, std::vector<std::string>* texts) {
                     g_autoptr(GError) note = nullptr;
                     gst_message_parse_info(message, &note, nullptr);
                     texts->emplace_back(note->message);
                   }),
                   &notes);
  pipeline.run();
  ck_assert_uint_eq(notes.size(), 1);
  ASSERT_CONTAINS(notes[0], "classic engine");
}

TEST(networks_that_are_asked_for_must_be_whole) {
  const std::filesystem::path folder = scratch_folder();
  const auto failure = [&](const std::string& stage) {
    return Pipeline(hands_source(2) + " ! " + stage + " models=" + folder.string() + " ! fakesink")
        .run();
  };
  ASSERT_CONTAINS(failure("handpose"), "palm_detection_lite.tflite: no such file");
  ASSERT_CONTAINS(failure("handtracker engine=neural"), "tangible get-models");
  write_file(folder / PoseModels::palm_file.name, "cut short");
  if (Inference::available) ASSERT_CONTAINS(failure("handtracker"), "damaged");
  ck_assert(failure("handtracker engine=classic").empty());
}

TEST(the_neural_engine_gives_each_hand_joints_and_its_side) {
  skip_without_networks();
  const Tracks truth = tracks_of(hands_source(45, small, "truth=true"));
  for (const char* stages :
       {" ! handtracker", " ! handtracker effort=1", " ! handpose ! afmfuse"}) {
    Tracks found;
    std::map<int, std::string> sides;
    for (const json& line : lines_of(hands_source(45) + stages)) {
      found.push_back(parse_hands(line.dump()));
      for (const json& hand : line["hands"]) {
        ck_assert_uint_eq(hand.at("joints").size(), Skeleton::joint_count);
        ck_assert_str_eq(sides.emplace(hand["id"], hand["side"]).first->second.c_str(),
                         hand["x"] > 160 ? "right" : "left");
      }
    }
    ck_assert_msg(agreement(found, truth) > 0.95, "%s: %g", stages, agreement(found, truth));
    ck_assert_uint_eq(sides.size(), 2);
  }
}

TEST(handpose_alone_offers_candidates_with_joints) {
  skip_without_networks();
  const json candidates = lines_of(hands_source(2) + " ! handpose").back().at("candidates");
  ck_assert(candidates.size() == 2 && candidates[0].at("joints").size() == Skeleton::joint_count);
}

TEST(the_neural_engine_takes_grey_video) {
  skip_without_networks();
  const json lines =
      lines_of(hands_source(15, "format=GRAY8,width=640,height=480") + " ! handtracker");
  ck_assert(!lines.back().at("hands").empty());
}

TEST(gestures_are_recognised_and_a_turn_of_the_head_is_none) {
  const bool neural = networks_are_installed();
  std::vector<std::string> gestures;
  std::vector<std::string> swipes;
  // An open hand swipes left, a fist rests while the head turns, and a pointing hand swipes right.
  for (const json& line : lines_of(hands_source(200, small, "gestures=true") + " ! handtracker")) {
    for (const json& hand : line["hands"]) {
      if (hand.contains("swipe")) swipes.push_back(hand["swipe"]);
      if (line["frame"].get<int>() % 75 == 45) gestures.push_back(hand.value("gesture", ""));
    }
  }
  ck_assert(swipes == std::vector<std::string>({"left", "right"}));
  ck_assert(gestures == (neural ? std::vector<std::string>{"open", "fist", "point"}
                                : std::vector<std::string>(3)));
}

TEST(another_detectors_regions_become_hands) {
  Pipeline pipeline(
      "videotestsrc num-buffers=6 ! identity name=detector ! afmfuse regions=fist,palm ! trackjson "
      "! fakesink name=output");
  pipeline.watch("detector", "src", [](GstBuffer* buffer) {
    gst_buffer_add_video_region_of_interest_meta(buffer, "palm", 40, 50, 60, 70);
    gst_buffer_add_video_region_of_interest_meta(buffer, "face", 200, 50, 60, 70);
  });
  std::vector<Hand> hands;
  pipeline.watch("output", "sink",
                 [&](GstBuffer* buffer) { hands = parse_hands(bytes_of(buffer)); });
  pipeline.run();
  ck_assert(hands.size() == 1 && overlap(hands[0].box, {40, 50, 60, 70}) > 0.95F);
}

TEST(the_object_that_a_hand_moves_is_held_by_it) {
  const std::string hands = " ! handtracker";
  const std::string objects = " ! photracker model=\"" TANGIBLE_TOY_MODEL "\"";
  for (const std::string& trackers : {hands + objects, objects + hands}) {
    std::map<std::string, int> held_frames;
    for (const json& line : lines_of("tracktestsrc pattern=table num-buffers=50 ! "
                                     "video/x-raw,width=800,height=450,framerate=15/1" +
                                     trackers)) {
      for (const json& object : line["objects"]) {
        if (!object.contains("held_by")) continue;
        ck_assert(object["held_by"] == line["hands"].at(0)["id"]);
        ++held_frames[object["label"]];
      }
    }
    ck_assert_msg(held_frames["house"] > 5 && held_frames["tower"] == 0, "%s",
                  json(held_frames).dump().c_str());
  }
}

}  // namespace tangible::test
