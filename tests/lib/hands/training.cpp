#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/files.hpp"
#include "hands/detect/hand_detector.hpp"
#include "hands/train/hand_pictures.hpp"
#include "hands/train/train_hands.hpp"
#include "support/images.hpp"
#include "support/test.hpp"

namespace tangible::test {

namespace fs = std::filesystem;

/// A folder with these text files, and a 200x100 image for each name that ends in .png or .PNG.
static fs::path folder_with(const std::string& name,
                            const std::map<std::string, std::string>& files) {
  fs::path folder = scratch_folder() / name;
  for (const auto& [path, text] : files) {
    fs::create_directories((folder / path).parent_path());
    if (text.empty())
      cv::imwrite(folder / path, texture({200, 100}, 1));
    else
      write_file(folder / path, text);
  }
  return folder;
}

static void assert_one_hand(const fs::path& path) {
  const auto images = read_dataset(path);
  ck_assert_uint_eq(images.size(), 1);
  const Picture picture = load_labelled(images[0]);
  ck_assert_uint_eq(picture.boxes.size(), 1);
  ck_assert_float_gt(overlap(picture.boxes[0], {20, 30, 60, 40}), 0.999);
}

TEST(coco_gives_the_hands_and_not_the_other_classes) {
  const fs::path folder = folder_with("coco", {{"images/é 1.png", ""},
                                               {"labels.JSON",
                                                "\xEF\xBB\xBF"
                                                R"({
    "images": [{"id": 7, "file_name": "é 1.png"}],
    "categories": [{"id": 1, "name": "handbag"}, {"id": 2, "name": "Left_Hand"}],
    "annotations": [{"image_id": 7, "category_id": 1, "bbox": [100, 0, 50, 50]},
                    {"image_id": 7, "category_id": 2, "bbox": [20, 30, 60, 40]}]})"}});
  assert_one_hand(folder);
  assert_one_hand(folder / "labels.JSON");
}

TEST(coco_may_lie_as_coco_2017_and_roboflow_lay_it) {
  assert_one_hand(
      folder_with("coco", {{"train2017/a.png", ""}, {"annotations/instances_train2017.json", R"({
    "images": [{"id": 0, "file_name": "a.png"}],
    "categories": [{"id": 0, "name": "hands", "supercategory": "none"},
                   {"id": 1, "name": "fist", "supercategory": "hands"}],
    "annotations": [{"image_id": 0, "category_id": 1, "bbox": [20, 30, 60, 40]}]})"}}));
}

TEST(labelme_and_polygons_give_the_same_box) {
  assert_one_hand(
      folder_with("labelme", {{"a.png", ""}, {"a.json", R"({"imagePath": "a.png", "shapes": [
    {"label": "hand", "shape_type": "rectangle", "points": [[80, 70], [20, 30]]},
    {"label": "cup", "points": [[0, 0], [9, 0], [9, 9]]}]})"}}));
  assert_one_hand(folder_with("studio", {{"images/a.png", ""},
                                         {"notes.json", R"({"categories": []})"},
                                         {"labels/a.txt", "0 0.1 0.3 0.4 0.5 0.2 0.7"}}));
}

TEST(yolo_gives_the_same_box) {
  const std::string labels =
      "\xEF\xBB\xBF"
      "0 0.7 0.5 0.2 0.2\r\n\r\n1\t0.25 0.5 0.3 0.4 \r\n";
  assert_one_hand(folder_with("list", {{"train/images/a.PNG", ""},
                                       {"train/labels/a.txt", labels},
                                       {"data.yaml", "names: [face, hand]"}}));
  assert_one_hand(folder_with("map", {{"images/train/a.png", ""},
                                      {"labels/train/a.txt", labels},
                                      {"data.yaml", "names:\n  0: face\n  1: hand"}}));
  assert_one_hand(
      folder_with("flat", {{"a.png", ""}, {"a.TXT", labels}, {"classes.txt", "face\r\nHand\r\n"}}));
}

TEST(yolo_may_have_decimal_commas_and_old_line_ends) {
  assert_one_hand(folder_with("commas", {{"a.png", ""}, {"a.txt", "\r0 0,25 0,5 0,3 0,4\r"}}));
}

TEST(voc_gives_the_same_box) {
  assert_one_hand(folder_with(
      "voc", {{"JPEGImages/a.png", ""}, {"Annotations/a.xml", R"(<annotation><object><name>A</name>
    <bndbox><xmin>20</xmin><ymin> 30 </ymin><xmax>80.0</xmax><ymax>70</ymax></bndbox></object></annotation>)"}}));
}

TEST(bad_labels_are_refused_with_the_file_and_the_cause) {
  const auto failure_with = [](const std::string& name, const std::string& text) {
    return failure_of([&] {
      for (const auto& image :
           read_dataset(folder_with(name + text.substr(0, 3), {{"a.png", ""}, {name, text}})))
        load_labelled(image);
    });
  };
  ASSERT_CONTAINS(failure_with("a.txt", "0 20 30 60 40"), "a.txt: line 1");
  ASSERT_CONTAINS(failure_with("a.txt", "\n0 0.25 0.5 0.3 0.4x"), "a.txt: line 2");
  ASSERT_CONTAINS(failure_with("a.xml", "<annotation><object/></annotation>"), "a.xml: <");
  ASSERT_CONTAINS(failure_with("a.json", "[1, 2"), "a.json: not JSON");
  ASSERT_CONTAINS(failure_with("a.json", R"({"images": [{"id": 1, "file_name": "b.png"}]})"),
                  "'b.png'");
  ASSERT_CONTAINS(failure_with("notes.md", "nothing"), "no hand is labelled");
  ASSERT_CONTAINS(failure_of([] {
                    load_negative(folder_with("junk", {{"a.jpg", "junk"}}) / "a.jpg");
                  }),
                  "a.jpg: not an image");
}

TEST(a_short_training_gives_a_model_that_finds_hands) {
  const fs::path folder = scratch_folder();
  fs::create_directories(folder / "hands");
  fs::create_directories(folder / "empty");
  for (int seed = 0; seed < 12; ++seed) {
    const HandScene::Shot shot =
        HandScene({.seed = seed, .hands = seed % 2}).render(seed, {320, 240});
    const fs::path stem = folder / (shot.hands.empty() ? "empty" : "hands") / std::to_string(seed);
    cv::Mat bgr;
    cv::cvtColor(shot.rgb, bgr, cv::COLOR_RGB2BGR);
    cv::imwrite(stem.string() + ".png", bgr);
    for (const Hand& hand : shot.hands) {
      write_file(stem.string() + ".txt",
                 cv::format("0 %f %f %f %f", centre(hand.box).x / 320, centre(hand.box).y / 240,
                            hand.box.width / 320, hand.box.height / 240));
    }
  }
  TrainingSources sources;
  sources.datasets = {folder / "hands"};
  sources.negatives = {folder / "empty"};
  train_hands(sources, 0.02, [](auto, auto) {}).save(folder / "trained.model");

  HandDetector detector(HandModel::load(folder / "trained.model"));
  int found = 0;
  for (int seed = 100; seed < 110; ++seed) {
    const HandScene::Shot shot = HandScene({.seed = seed, .hands = 1}).render(0, {320, 240});
    const auto best = detector.detect(working_image_of(shot), {}).list;
    found += !best.empty() && overlap(best[0].box, shot.hands.at(0).box) > 0.4F ? 1 : 0;
  }
  ck_assert_int_ge(found, 7);
}

}  // namespace tangible::test
