#include "objects/synth/random_paint.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/box.hpp"

namespace tangible {
namespace {

constexpr int print_side = 192;

cv::Point random_place(Random& random) {
  return {random.below(print_side), random.below(print_side)};
}

void add_mark(std::span<const cv::Mat3b> photos, float size, cv::Mat3b& print, Random& random) {
  const cv::Scalar ink(cv::Vec3d{random_paint(random)});
  const cv::Point place = random_place(random);
  const cv::Size sides(cvCeil(size * random.log_uniform(0.3F, 1.5F)),
                       cvCeil(size * random.log_uniform(0.3F, 1.5F)));
  const cv::Rect area = cv::Rect(place - cv::Point(sides / 2), sides) & cv::Rect({}, print.size());
  switch (random.below(6)) {
    case 0:
      print(area).setTo(ink);
      break;
    case 1:
      cv::ellipse(print, place, sides / 2, random.uniform(0, 180), 0, 360, ink,
                  random.chance(0.7F) ? cv::FILLED : 2, cv::LINE_AA);
      break;
    case 2:
      if (random.chance(0.5F)) {
        print.rowRange(area.y, area.y + cv::divUp(area.height, 2)).setTo(ink);
      } else {
        cv::line(print, place, random_place(random), ink, 1 + random.below(5), cv::LINE_AA);
      }
      break;
    case 3:
      random_photo_part(photos, area.size(), random.log_uniform(0.3F, 1), random)
          .copyTo(print(area));
      break;
    default:
      std::string word(3 + random.below(8), ' ');
      for (char& letter : word) letter = static_cast<char>('A' + random.below(58));
      cv::putText(print, word, place - cv::Point(sides.width / 2, 0), random.below(8),
                  sides.height / 70.0, ink, 1 + sides.height / 25, cv::LINE_AA);
  }
}

}  // namespace

cv::Vec3f random_paint(Random& random) {
  const bool neutral = random.chance(0.4F);
  const float value = random.chance(0.2F) ? random.uniform(0.08F, 0.3F) : random.uniform(0.4F, 1);
  cv::Mat3f colour(
      1, 1,
      cv::Vec3f(random.uniform(0, 360),
                neutral ? random.uniform(0, 0.15F) : random.uniform(0.25F, 0.97F), value));
  cv::cvtColor(colour, colour, cv::COLOR_HSV2RGB);
  return colour(0, 0) * 245;
}

cv::Mat3b random_photo_part(std::span<const cv::Mat3b> photos, cv::Size size, float zoom,
                            Random& random) {
  const cv::Mat3b& photo = random.pick(photos);
  const Point middle(photo.cols * random.uniform(0.1F, 0.9F),
                     photo.rows * random.uniform(0.1F, 0.9F));
  cv::Mat1d warp = cv::getRotationMatrix2D(middle, random.uniform(0, 360), zoom);
  warp(0, 2) += size.width / 2.0 - middle.x;
  warp(1, 2) += size.height / 2.0 - middle.y;
  cv::Mat3b part;
  cv::warpAffine(photo, part, warp, size, cv::INTER_LINEAR, cv::BORDER_REFLECT);
  return part;
}

cv::Mat3b random_print(std::span<const cv::Mat3b> photos, const cv::Vec3f& ground, Random& random) {
  cv::Mat3b print(print_side, print_side, cv::Vec3b(ground));
  const int kind = random.below(4);
  if (kind == 0) print = random_photo_part(photos, print.size(), random.uniform(0.5F, 1), random);
  const int marks = kind == 1 ? 1 + random.below(6) : kind == 2 ? 40 : random.below(20);
  for (int mark = 0; mark < marks; ++mark)
    add_mark(photos, random.log_uniform(15, kind == 2 ? 70 : 120), print, random);
  return print;
}

}  // namespace tangible
