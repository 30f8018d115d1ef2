#include <opencv2/core.hpp>

#include "api/tangible/tracker.hpp"
#include "report/report_json.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

static Tracker::Options classic() {
  Tracker::Options options;
  options.engine = Tracker::Engine::classic;
  return options;
}

static cv::Mat3b image_in(std::string& bytes) {
  return {480, 640, reinterpret_cast<cv::Vec3b*>(bytes.data())};
}

static std::string scene(const std::string& pattern) {
  return hands_source(8, "format=BGR,width=640,height=480", "pattern=" + pattern);
}

/// `trackers` are the elements with the same settings as `options`.
static void assert_same_lines(const std::string& pattern, const Tracker::Options& options,
                              const std::string& trackers, int frames = 24) {
  Pipeline pipeline(
      hands_source(frames, "format=BGR,width=640,height=480", "name=scene pattern=" + pattern) +
      trackers + " ! trackjson ! fakesink name=output");
  std::vector<std::pair<std::string, double>> images;
  std::vector<std::string> lines;
  pipeline.watch("scene", "src", [&](GstBuffer* buffer) {
    images.emplace_back(bytes_of(buffer), static_cast<double>(GST_BUFFER_PTS(buffer)) / GST_SECOND);
  });
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) { lines.push_back(bytes_of(buffer)); });
  ck_assert(pipeline.run().empty());
  ASSERT_CONTAINS(lines.back(), "\"id\"");
  Tracker tracker(options);
  for (int frame = 0; frame < frames; ++frame) {
    auto& [image, seconds] = images.at(frame);
    ASSERT_CONTAINS(lines.at(frame), tracker.track(image_in(image), seconds).json().substr(1));
  }
}

TEST(the_library_and_the_elements_agree_on_every_frame_by_default) {
  Tracker::Options options;
  assert_same_lines("hands", options, " ! handtracker");
  options.object_model = TANGIBLE_TOY_MODEL;
  assert_same_lines("table", options,
                    " ! handtracker ! photracker model=\"" TANGIBLE_TOY_MODEL "\"", 50);
}

TEST(the_library_and_the_elements_agree_on_every_frame_with_other_settings) {
  Tracker::Options options = classic();
  options.max_hands = 1;
  options.hand_model = TANGIBLE_SOURCE_DIR "/lib/models/hands.model";
  assert_same_lines(
      "hands", options,
      " ! handtracker engine=classic max-hands=1 model=\"" + options.hand_model + '"');
  options = {};
  options.effort = 1;
  assert_same_lines("hands", options, " ! handtracker effort=1", 8);
  options.hands = false;
  options.object_model = TANGIBLE_TOY_MODEL;
  options.camera =
      file_with("camera.json", R"({"width":640,"height":480,"fx":700,"fy":700,"cx":320,"cy":240})");
  options.stills = true;
  options.pointer_reach = 0;
  assert_same_lines("table", options,
                    " ! photracker stills=true pointer-reach=0 model=\"" TANGIBLE_TOY_MODEL
                    "\" camera=" +
                        options.camera,
                    2);
}

TEST(the_library_finds_the_hands_and_starts_afresh_after_a_reset) {
  const std::vector<Hand> wanted = tracks_of(scene("hands") + hand_chain).back();
  std::vector<std::string> frames = output_of(scene("hands"));
  Tracker tracker(classic());
  for (const int least_id : {1, 3}) {
    Tracked found(nullptr);
    for (std::size_t index = 0; index < frames.size(); ++index)
      found = tracker.track(image_in(frames[index]), index / 30.0);
    ck_assert(wanted.size() == 2 && found.hands.size() == 2 && found.hands[0].id >= least_id);
    ck_assert_double_eq(agreement({parse_hands(found.json())}, {wanted}), 1);
    tracker.reset();
  }
}

TEST(the_library_refuses_times_that_stand_still_run_back_or_are_milliseconds) {
  const auto failure_at = [](const std::vector<double>& times) {
    Tracker tracker(classic());
    return failure_of([&] {
      for (const double time : times) tracker.track(cv::Mat1b::zeros(8, 8), time);
    });
  };
  ASSERT_CONTAINS(failure_at({0, 0}), "must grow");
  ASSERT_CONTAINS(failure_at({1, 0.5}), "must grow");
  ASSERT_CONTAINS(failure_at({0, 33, 67, 100}), "in seconds");
  ck_assert(failure_at({-5, -4.9, 60, 60.1, 120, 180, 180.1}).empty());
}

TEST(the_library_refuses_bad_options_and_images) {
  const auto failure_with = [](const std::function<void(Tracker::Options&)>& change) {
    Tracker::Options options = classic();
    change(options);
    return failure_of([&] { const Tracker tracker(options); });
  };
  ASSERT_CONTAINS(failure_with([](auto& options) { options.max_hands = 0; }), "max-hands must be");
  ASSERT_CONTAINS(failure_with([](auto& options) { options.hands = false; }), "nothing to track");
  ASSERT_CONTAINS(failure_with([](auto& options) { options.object_model = "absent.pho"; }),
                  "absent.pho: No such");
  Tracker tracker(classic());
  ASSERT_CONTAINS(failure_of([&] { tracker.track({}, 0); }), "empty");
  ASSERT_CONTAINS(failure_of([&] { tracker.track(cv::Mat2b(8, 8), 0); }), "BGR");
  ASSERT_CONTAINS(failure_of([&] { tracker.track(cv::Mat3f(8, 8), 0); }), "8-bit");
  ASSERT_CONTAINS(failure_of([&] { tracker.track(cv::Mat3b(8, 8), NAN); }), "finite");
  ck_assert(tracker.track(cv::Mat4b(1, 1, cv::Vec4b()), 0).hands.empty());
}

TEST(every_field_of_a_line_reaches_the_c_structs) {
  const Tracked found(tangible_results_from_json(R"({"width":64,"height":48,
    "hands":[{"id":4,"x":2,"y":3,"box":[1,1,2,4],"score":0.5,"side":"left","gesture":"fist","swipe":"up","joints":[[1,2],[3,4]]}],
    "objects":[{"id":5,"label":"é","box":[5,6,7,8],"score":0.25,"moving":true,"held_by":4,"rotation":[0,0,1,0]},
               {"id":6,"label":"","box":[0,0,1,1],"score":1,"moving":false,"translation":[1,2,3],"rotation":[0,0,0,1],
                "table":{"translation":[4,5,6],"rotation":[1,0,0,0]}}],
    "pointing":[{"pointer_id":5,"target_id":6}]})"));
  const TangibleHand& hand = found.hands.at(0);
  ck_assert(hand.id == 4 && hand.centre.y == 3 && hand.box.height == 4 && hand.score == 0.5);
  ck_assert(hand.joint_count == 2 && hand.joints[1].x == 3);
  ck_assert(std::string(hand.side) + hand.gesture + hand.swipe == "leftfistup");
  const TangibleObject& held = found.objects.at(0);
  ck_assert(held.label == std::string("é") && held.moving && held.held_by == 4 &&
            held.points_at == 6);
  ck_assert(std::isnan(held.pose.translation[0]) && held.pose.rotation[2] == 1 &&
            held.table_pose == nullptr);
  const TangibleObject& resting = found.objects.at(1);
  ck_assert(resting.pose.translation[2] == 3 && resting.table_pose->translation[2] == 6 &&
            resting.points_at == 0);
}

TEST(a_line_that_holds_no_results_gives_null) {
  for (
      const char* line :
      {"", "[]", "{", R"({"width":1,"height":1,"hands":[{"id":1}]})",
       R"({"width":1,"height":1,"objects":[{"id":1,"box":[0,0,1,1],"score":1,"moving":true,"rotation":[1]}]})"})
    ck_assert_ptr_null(tangible_results_from_json(line));
}

}  // namespace tangible::test
