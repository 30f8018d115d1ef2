#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/files.hpp"
#include "hands/train/dataset.hpp"
#include "hands/train/hand_pictures.hpp"
#include "objects/train/views_table.hpp"
#include "support/test.hpp"
#include "train/image_file.hpp"

namespace tangible::test {

namespace fs = std::filesystem;
using namespace std::string_literals;

/// 80x40, and white in its top left quarter.
static cv::Mat3b marked() {
  cv::Mat3b image = cv::Mat3b::zeros(40, 80);
  image(cv::Rect(0, 0, 40, 20)) = cv::Vec3b::all(255);
  return image;
}

/// As a phone saves it: the pixels as the sensor has them, and a tag to turn them clockwise.
static fs::path turned_jpeg() {
  std::vector<std::uint8_t> bytes;
  cv::imencode(".jpg", marked(), bytes);
  const std::string tag =
      "\xFF\xE1\0\x22"s
      "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  fs::path file = scratch_folder() / "vue é 1.JPG";
  write_file(file, std::string(bytes.begin(), bytes.end()).insert(2, tag));
  return file;
}

TEST(grey_deep_and_clear_images_read_as_they_look) {
  const auto read = [](const std::string& name, const cv::Mat& image) {
    cv::imwrite(scratch_folder() / name, image);
    return read_photo(scratch_folder() / name)(1, 1);
  };
  ck_assert(read("grey.PNG", cv::Mat1b(4, 4, 90)) == cv::Vec3b::all(90));
  ck_assert(read("deep.png", cv::Mat3w(4, 4, cv::Vec3w(10, 20, 30) * 257)) ==
            cv::Vec3b(10, 20, 30));
  ck_assert(read("deep.tif", cv::Mat1w(4, 4, 90 * 257)) == cv::Vec3b::all(90));
  ck_assert(read("solid.png", cv::Mat4b(4, 4, {10, 20, 30, 255})) == cv::Vec3b(10, 20, 30));
  ck_assert(read("clear.png", cv::Mat4b(4, 4, {10, 20, 30, 0})) == cv::Vec3b::all(255));
  ck_assert(read("half.png", cv::Mat4w(4, 4, cv::Vec4w(0, 0, 255, 51) * 257)) ==
            cv::Vec3b(204, 204, 255));
  cv::imwrite(scratch_folder() / "mask.png", cv::Mat1w(4, 4, 1));
  ck_assert_int_eq(read_mask(scratch_folder() / "mask.png")(1, 1), 255);
}

TEST(a_photo_is_turned_upright_and_a_texture_is_not) {
  const cv::Mat3b photo = read_photo(turned_jpeg());
  ck_assert(photo.size() == cv::Size(40, 80) && photo(20, 30)[0] > 200 && photo(20, 10)[0] < 50);
  ck_assert(read_texture(turned_jpeg()).size() == cv::Size(80, 40));
}

TEST(labels_fit_a_photo_that_was_turned_or_scaled_after_they_were_made) {
  const auto boxed_brightness = [](const std::string& size, const std::string& box) {
    write_file(scratch_folder() / "coco.json",
               R"({"images": [{"id": 1, "file_name": ".\\)" + turned_jpeg().filename().string() +
                   "\", " + size +
                   R"(}], "annotations": [{"image_id": 1, "category_id": 1, "bbox": )" + box +
                   "}]}");
    const Picture picture = load_labelled(read_dataset(scratch_folder()).at(0));
    return cv::mean(picture.levels[0](cv::Rect(picture.boxes.at(0))))[0];
  };
  ck_assert_double_gt(boxed_brightness(R"("width": 40, "height": 80)", "[20, 0, 20, 40]"), 240);
  ck_assert_double_gt(boxed_brightness(R"("width": 80, "height": 40)", "[0, 0, 40, 20]"), 240);
  ck_assert_double_gt(boxed_brightness(R"("width": 400, "height": 800)", "[200, 0, 200, 400]"),
                      240);
  ASSERT_CONTAINS(
      failure_of([&] { boxed_brightness(R"("width": 50, "height": 50)", "[0, 0, 20, 20]"); }),
      "1.JPG: is 80x40, and its labels are for 50x50");
}

TEST(whole_frames_have_their_cameras_shape) {
  ViewsTable table{{}, Camera::assumed({640, 320})};
  ck_assert(table.photo_in(turned_jpeg()).size() == cv::Size(80, 40));
  table.camera = Camera::assumed({640, 480});
  ASSERT_CONTAINS(failure_of([&] { (void)table.photo_in(turned_jpeg()); }), "are for 640x480");
}

TEST(an_image_that_is_cut_short_is_refused) {
  cv::Mat3b noise(64, 64);
  cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 255);
  for (const char* name : {"a.jpg", "a.png", "a.bmp"}) {
    const fs::path file = scratch_folder() / name;
    cv::imwrite(file, noise);
    const std::string whole = read_file(file, 1);
    for (const std::size_t size : {std::size_t{0}, std::size_t{3}, whole.size() / 2}) {
      write_file(file, whole.substr(0, size));
      ASSERT_CONTAINS(failure_of([&] { read_photo(file); }), name + ": "s);
    }
  }
}

}  // namespace tangible::test
