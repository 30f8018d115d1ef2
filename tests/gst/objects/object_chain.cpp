#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <set>

#include "core/files.hpp"
#include "objects/scene/toys.hpp"
#include "objects/train/train_objects.hpp"
#include "support/pipeline.hpp"
#include "support/test.hpp"

namespace tangible::test {

// The model is the toys', and the test train-toys makes it.

using Json = nlohmann::json;
using Frames = std::vector<Json>;

static std::string table_source(int frames, const std::string& properties = "",
                                const std::string& caps = "width=800,height=450") {
  return "tracktestsrc pattern=table num-buffers=" + std::to_string(frames) + " " + properties +
         " ! video/x-raw,framerate=15/1," + caps;
}

static std::string tracker(const std::string& properties = "") {
  return " ! photracker name=tracker model=\"" TANGIBLE_TOY_MODEL "\" " + properties;
}

/// Each frame's objects. `edit` may paint on the RGB frames before the tracker sees them.
static Frames objects_of(const std::string& description,
                         const std::function<void(int, cv::Mat3b&)>& edit = {}) {
  Pipeline pipeline(description + " ! trackjson ! fakesink name=output");
  Frames frames;
  if (edit) {
    pipeline.watch("tracker", "sink", [&](GstBuffer* buffer) {
      GstMapInfo map;
      gst_buffer_map(buffer, &map, GST_MAP_READWRITE);
      cv::Mat3b picture(450, 800, reinterpret_cast<cv::Vec3b*>(map.data));
      edit(static_cast<int>(frames.size()), picture);
      gst_buffer_unmap(buffer, &map);
    });
  }
  pipeline.watch("output", "sink", [&](GstBuffer* buffer) {
    frames.push_back(Json::parse(bytes_of(buffer)).at("objects"));
  });
  const std::string failure = pipeline.run();
  ck_assert_str_eq(failure.c_str(), "");
  return frames;
}

static std::vector<Json> with_label(const Json& objects, const std::string& label) {
  std::vector<Json> found;
  std::copy_if(objects.begin(), objects.end(), std::back_inserter(found),
               [&](const Json& object) { return object["label"] == label; });
  return found;
}

/// The share of true objects, from the fifth frame on, that are reported once and within the
/// bounds.
static double share_within(const Frames& found, const Frames& truth, float degrees, float metres) {
  const auto axis_of = [](const Json& object, int axis) -> Vector3 {
    return Eigen::Quaternionf(object["rotation"].get<std::array<float, 4>>().data())
        .toRotationMatrix()
        .col(axis);
  };
  const auto place_of = [](const Json& object) {
    return Vector3(object["translation"].get<std::array<float, 3>>().data());
  };
  double close = 0;
  double count = 0;
  for (std::size_t frame = 5; frame < truth.size(); ++frame) {
    for (const Json& wanted : truth[frame]) {
      ++count;
      const auto reports = with_label(found.at(frame), wanted["label"]);
      if (reports.size() != 1) continue;
      const auto is_aligned = [&](int axis) {
        return angle_between(axis_of(reports[0], axis), axis_of(wanted, axis)) < degrees * degree;
      };
      close += is_aligned(0) && (wanted["label"] == "pencil" || is_aligned(1)) &&
                       (place_of(reports[0]) - place_of(wanted)).norm() < metres
                   ? 1
                   : 0;
    }
  }
  return close / count;
}

static cv::Rect around(const Json& object, int margin) {
  const auto box = object["box"].get<std::array<int, 4>>();
  return cv::Rect(box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin) &
         cv::Rect(0, 0, 800, 450);
}

constexpr const char* rgb = "format=RGB,width=800,height=450";

TEST(objects_are_found_at_rest_and_followed_under_an_arm) {
  for (const std::string seed : {"seed=0", "seed=1"}) {
    const Frames found = objects_of(table_source(75, seed) + tracker());
    ck_assert_double_gt(
        share_within(found, objects_of(table_source(75, seed + " truth=true")), 2, 0.01F), 0.9);
    std::set<int> ids;
    for (const Json& objects : found) {
      for (const Json& object : objects) ids.insert(object["id"].get<int>());
    }
    ck_assert_uint_eq(ids.size(), 4);
    // The tower never moves.
    const Json first = with_label(found[10], "tower").at(0);
    const Json last = with_label(found.back(), "tower").at(0);
    ck_assert(last["moving"] == false && with_label(found[40], "house").at(0)["moving"] == true);
    ck_assert(with_label(found[14], "tower").at(0)["rotation"] == first["rotation"]);
  }
}

TEST(noise_and_wrong_exposure_and_white_balance_are_borne) {
  const std::string source = table_source(35, "seed=3", rgb);
  cv::RNG random(1);
  const Frames found = objects_of(source + tracker(), [&](int frame, cv::Mat3b& picture) {
    cv::Mat noise(picture.size(), CV_16SC3);
    random.fill(noise, cv::RNG::NORMAL, 0, 5);
    cv::add(picture.mul(cv::Scalar(1.15, 1, 0.8) * (frame < 20 ? 1.1 : 0.6)), noise, picture, {},
            CV_8U);
  });
  ck_assert_double_gt(
      share_within(found, objects_of(table_source(35, "seed=3 truth=true")), 2, 0.01F), 0.9);
}

TEST(grey_video_is_tracked_in_any_format) {
  const Frames truth = objects_of(table_source(25, "truth=true"));
  for (const std::string format : {"GRAY8", "I420"}) {
    const Frames found = objects_of(table_source(25, "", "format=GRAY8,width=800,height=450") +
                                    " ! videoconvert ! video/x-raw,format=" + format + tracker());
    ck_assert_double_gt(share_within(found, truth, 4, 0.02F), 0.7);  // the tower is faint
    ck_assert_double_gt(share_within(truth, found, 4, 0.02F), 0.9);
  }
}

TEST(a_black_frame_changes_no_id) {
  const Frames found =
      objects_of(table_source(30, "hands=0", rgb) + tracker(), [](int frame, cv::Mat3b& picture) {
        if (frame == 20) picture.setTo(0);
      });
  ck_assert_uint_eq(found[19].size(), 4);
  for (const Json& object : found[19])
    ck_assert(with_label(found.back(), object["label"]).at(0)["id"] == object["id"]);
}

TEST(an_object_goes_within_a_second_when_another_takes_its_place) {
  const Json truth = objects_of(table_source(1, "truth=true"))[0];
  const cv::Rect tower = around(with_label(truth, "tower").at(0), 14);
  const cv::Point truck = around(with_label(truth, "truck").at(0), 14).tl();
  const Frames found =
      objects_of(table_source(27, "hands=0", rgb) + tracker(), [&](int frame, cv::Mat3b& picture) {
        if (frame >= 10) picture(cv::Rect(truck, tower.size())).clone().copyTo(picture(tower));
      });
  ck_assert(with_label(found[9], "tower").size() == 1 && with_label(found[25], "tower").empty());
}

TEST(each_still_is_searched_whole_and_judged_alone) {
  const Frames found = objects_of(table_source(2) + tracker("stills=true"));
  ck_assert(found[0].size() == 4 && found[1].size() == 4 && found[1][0]["id"] == 5);
}

TEST(an_object_that_is_taken_away_is_dropped_and_found_again) {
  const std::string source = table_source(90, "hands=0", rgb);
  const cv::Rect place =
      around(with_label(objects_of(table_source(1, "truth=true"))[0], "tower").at(0), 14);
  const Frames found = objects_of(source + tracker(), [&](int frame, cv::Mat3b& picture) {
    if (frame >= 10 && frame < 75) picture(place - cv::Point(place.x, 0)).copyTo(picture(place));
  });
  ck_assert(with_label(found[9], "tower").size() == 1 && with_label(found[25], "tower").empty() &&
            with_label(found[70], "tower").empty());
  ck_assert_uint_eq(with_label(found[89], "tower").size(), 1);
}

TEST(two_copies_get_two_ids) {
  const auto path = scratch_folder() / "twins.pho";
  ObjectModel twins = ObjectModel::load(TANGIBLE_TOY_MODEL);
  twins.objects[0] = twins.objects[1];
  twins.save(path);
  const auto trucks = with_label(
      objects_of(table_source(10, "model=" + path.string()) + tracker()).back(), "truck");
  ck_assert(trucks.size() == 2 && trucks[0]["id"] != trucks[1]["id"]);
}

TEST(without_refinement_the_networks_poses_are_rough) {
  Pipeline untrained(table_source(1) + tracker("refine=false") + " ! fakesink");
  untrained.run();
  ASSERT_CONTAINS(untrained.warnings().at(0), "--features");
  const auto path = scratch_folder() / "classifier.pho";
  train_objects({make_toys(), {}, ObjectTraining::Features::learned, 0.25}, [](auto, auto) {
  }).model->save(path);
  const Frames found =
      objects_of(table_source(12) + tracker("refine=false model=" + path.string()));
  const Frames truth = objects_of(table_source(12, "truth=true"));
  ck_assert_double_gt(share_within(found, truth, 60, 0.15F), 0.45);
  ck_assert_double_lt(share_within(found, truth, 1, 0.005F), 0.3);
}

TEST(intrinsics_follow_a_scaled_stream_and_their_lack_is_said_once) {
  const auto camera = scratch_folder() / "camera.json";
  write_file(
      camera,
      R"({"width": 1600, "height": 900, "fx": 1440.8, "fy": 1440.8, "cx": 799.5, "cy": 449.5})");
  const Frames found = objects_of(table_source(8) + tracker("camera=" + camera.string()));
  ck_assert_double_eq(share_within(found, objects_of(table_source(8, "truth=true")), 2, 0.01F), 1);
  ASSERT_CONTAINS(failure_of([&] {
                    output_of(table_source(1, "", "width=640,height=480") +
                              tracker("camera=" + camera.string()));
                  }),
                  "camera.json: is for 1600x900");

  Pipeline pipeline(table_source(3) + tracker() + " ! fakesink");
  pipeline.run();
  ck_assert_uint_eq(pipeline.warnings().size(), 1);
  ASSERT_CONTAINS(pipeline.warnings()[0], "field of view");
}

TEST(any_size_and_grey_pass_through_the_object_chain) {
  for (const std::string caps :
       {"format=GRAY8,width=1,height=1", "format=YUY2,width=3,height=501",
        "format=I420,width=4001,height=2", "format=P010_10LE,width=255,height=257"}) {
    ck_assert(objects_of("videotestsrc pattern=snow num-buffers=8 ! video/x-raw," + caps +
                         tracker() + " ! trackoverlay masks=true")
                  .back()
                  .empty());
  }
}

TEST(each_stage_reports_its_own_results) {
  const std::string source = table_source(40, "hands=0", "format=GRAY8,width=640,height=360");
  ck_assert(
      !Json::parse(output_of(source + " ! framediffseg ! trackjson").back()).at("regions").empty());
  const Json line = Json::parse(
      output_of(table_source(8) + " ! phorecog model=\"" TANGIBLE_TOY_MODEL "\" ! trackjson")
          .back());
  ck_assert(!with_label(line.at("recognised"), "house").empty());
  ck_assert(output_of(table_source(1, "truth=true") + " ! trackoverlay") !=
            output_of(table_source(1)));
}

TEST(a_missing_model_or_stage_is_named) {
  const auto failure_with = [](const std::string& stages) {
    return failure_of([&] { output_of(table_source(1) + stages); });
  };
  ASSERT_CONTAINS(failure_with(" ! photracker"), "tangible train-objects");
  ASSERT_CONTAINS(
      failure_with(" ! phorecog model=\"" TANGIBLE_SOURCE_DIR "/lib/models/hands.model\""),
      "hands.model: not a model of objects");
  ASSERT_CONTAINS(failure_with(" ! framediffseg ! phopose"), "add phorecog before");
  ASSERT_CONTAINS(failure_with(tracker("camera=absent.json")), "absent.json: No such file");
}

}  // namespace tangible::test
