#include <opencv2/core.hpp>

#include "api/tangible/tracker.hpp"
#include "output/json_tree.hpp"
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

TEST(the_library_finds_the_objects_that_the_elements_do) {
  Tracker::Options options;
  options.hands = false;
  options.object_model = TANGIBLE_TOY_MODEL;
  Tracker tracker(options);
  Tracked found(nullptr);
  double seconds = 1e9;  // as a wall clock would give
  for (std::string& frame : output_of(scene("table")))
    found = tracker.track(image_in(frame), seconds += 1.0 / 30);
  const Json wanted = Json::parse(
      output_of(scene("table") + " ! photracker model=\"" TANGIBLE_TOY_MODEL "\" ! trackjson")
          .back())["objects"];
  ck_assert(wanted.size() >= 3 && found.objects.size() == wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    ck_assert(wanted[index]["label"] == found.objects[index].label);
    ASSERT_NEAR(found.objects[index].pose.translation[2], wanted[index]["translation"][2], 1e-3);
  }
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
  ASSERT_CONTAINS(failure_with([](auto& options) { options.max_hands = 0; }), "max_hands");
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
