#include "hands/train/hand_pictures.hpp"

#include <opencv2/imgproc.hpp>

#include "core/file_error.hpp"
#include "train/image_file.hpp"

namespace tangible {
namespace {

constexpr float min_hand_side = 8;

/// Labels the pixels by how much commoner their colour is on the hands than elsewhere. Arms and
/// faces share the hands' colours, so they come out as "maybe" and teach nothing wrong.
cv::Mat1b label_skin(const cv::Mat3b& rgb, const std::vector<Box>& hands, const cv::Mat1b& mask) {
  cv::Mat1b inside = cv::Mat1b::zeros(rgb.size());
  cv::Mat1b outside(rgb.size(), 255);
  for (const Box& hand : hands) {
    inside(cells_under(box_around(centre(hand), hand.size() * 0.55F), 1, rgb.size())) = 255;
    outside(cells_under(hand, 1, rgb.size())) = 0;
  }
  if (!mask.empty()) cv::erode(mask, inside, {}, {-1, -1}, 2);

  const std::vector<cv::Mat> images{rgb};
  const auto colour_share = [&](const cv::Mat1b& region) {
    const std::vector<int> channels{0, 1, 2};
    const std::vector<float> ranges{0, 256, 0, 256, 0, 256};
    cv::Mat histogram;
    cv::calcHist(images, channels, region, histogram, {20, 20, 20}, ranges);
    cv::Mat1f share(rgb.size());
    const float count = static_cast<float>(cv::countNonZero(region)) + 1;
    std::transform(rgb.begin(), rgb.end(), share.begin(), [&](const cv::Vec3b& pixel) {
      return histogram.at<float>(pixel[0] * 20 / 256, pixel[1] * 20 / 256, pixel[2] * 20 / 256) /
             count;
    });
    return share;
  };
  const cv::Mat1f on_hands = colour_share(inside);
  const cv::Mat1f elsewhere = colour_share(outside);

  cv::Mat1b skin(rgb.size(), maybe_skin);
  cv::Mat1b clearly_other = on_hands < 0.25 * elsewhere;
  cv::erode(clearly_other, clearly_other, {});
  skin.setTo(is_not_skin, outside & clearly_other);
  if (mask.empty()) {
    inside &= on_hands > 3 * elsewhere;
    cv::erode(inside, inside, {});
  }
  skin.setTo(is_skin, inside);
  return skin;
}

}  // namespace

Picture load_labelled(const LabelledImage& labelled) {
  cv::Mat1b mask = labelled.mask.empty() ? cv::Mat1b() : read_mask(labelled.mask);
  const cv::Mat original =
      read_photo(labelled.file, labelled.size.empty() ? mask.size() : labelled.size);
  Picture picture(kept_form(original));
  picture.all_labelled = !labelled.has_crowd;
  const cv::Size pixels = labelled.size.empty() ? original.size() : labelled.size;
  const cv::Size2f unit = labelled.boxes_are_shares ? cv::Size(1, 1) : pixels;
  const float across = picture.size().width / unit.width;
  const float down = picture.size().height / unit.height;
  for (const Box& label : labelled.hands) {
    const Box hand =
        Box(label.x * across, label.y * down, label.width * across, label.height * down) &
        bounds_of(picture.size());
    if (!(hand.area() > 0) && label.area() != 0)
      throw FileError(labelled.file, "has a box that lies outside the image");
    if (std::min(hand.width, hand.height) >= min_hand_side) picture.boxes.push_back(hand);
  }

  if (!mask.empty()) cv::resize(mask, mask, picture.size(), 0, 0, cv::INTER_NEAREST);
  if (!picture.boxes.empty()) picture.skin = label_skin(picture.levels[0], picture.boxes, mask);
  return picture;
}

Picture load_negative(const std::filesystem::path& file) {
  Picture picture(kept_form(read_photo(file)));
  picture.skin = cv::Mat1b(picture.size(), is_not_skin);
  return picture;
}

Picture load_face(const std::filesystem::path& file) {
  Picture picture = load_negative(file);
  picture.skin = maybe_skin;
  const cv::Size2f size = picture.size();
  const cv::Rect cheeks =
      Box(0.33F * size.width, 0.45F * size.height, 0.34F * size.width, 0.17F * size.height);
  const cv::Scalar colour = cv::mean(picture.levels[0](cheeks));
  const bool black_and_white = colour[0] < colour[2] + 8;
  if (!black_and_white) picture.skin(cheeks) = is_skin;
  return picture;
}

Picture load_cutout(const std::filesystem::path& file) {
  const cv::Mat3b rgb = kept_form(read_photo(file));
  std::vector<cv::Mat> colours;
  cv::split(rgb, colours);
  cv::Mat1b warmth = colours[0] - colours[2];
  cv::GaussianBlur(warmth, warmth, {3, 3}, 0);
  cv::Mat1b warm;
  const double split = cv::threshold(warmth, warm, 0, 255, cv::THRESH_OTSU);
  std::vector<std::vector<cv::Point>> blobs;
  cv::findContours(warmth > 0.8 * split, blobs, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  if (blobs.empty()) return {};
  const auto& blob = *std::ranges::max_element(
      blobs, {}, [](const auto& points) { return cv::contourArea(points); });
  const double share = cv::contourArea(blob) / static_cast<double>(rgb.total());
  if (share < 0.08 || share > 0.5) return {};

  cv::Mat1b alpha = cv::Mat1b::zeros(rgb.size());
  cv::fillPoly(alpha, std::vector{blob}, 255);
  cv::erode(alpha, alpha, {});
  // The largest circle inside the hand is its palm, and the wrist lies just below that.
  cv::Mat1f depth;
  cv::distanceTransform(alpha, depth, cv::DIST_L2, 3);
  double radius = 0;
  cv::Point palm;
  cv::minMaxLoc(depth.rowRange(0, rgb.rows * 4 / 5), nullptr, &radius, nullptr, &palm);
  std::vector<Point> hand;
  std::ranges::copy_if(blob, std::back_inserter(hand),
                       [&](cv::Point point) { return point.y < palm.y + 1.35 * radius; });
  if (hand.empty() || radius < 2) return {};

  cv::Mat4b rgba;
  cv::cvtColor(rgb, rgba, cv::COLOR_RGB2RGBA);
  rgba.setTo(0, ~alpha);
  // Repeating the bottom row draws the wrist out into an arm.
  cv::copyMakeBorder(rgba.rowRange(0, rgba.rows - 2).clone(), rgba, 0, rgb.rows, 0, 0,
                     cv::BORDER_REPLICATE);
  Picture picture(rgba);
  cv::convexHull(hand, picture.outline);
  picture.boxes = {bounding_box(picture.outline)};
  cv::extractChannel(rgba, picture.skin, 3);
  return picture;
}

}  // namespace tangible
