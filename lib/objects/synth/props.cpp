#include "objects/synth/props.hpp"

#include <opencv2/imgproc.hpp>
#include <set>

#include "core/file_error.hpp"
#include "objects/synth/appearance.hpp"
#include "objects/synth/random_mesh.hpp"
#include "objects/synth/random_paint.hpp"
#include "scene/table_top.hpp"
#include "train/image_file.hpp"
#include "train/rendered_hands.hpp"

namespace tangible {
namespace {

constexpr int cutout_side = 96;

cv::Mat4b random_thing(std::span<const cv::Mat3b> photos, Random& random) {
  const Mesh mesh =
      random_mesh(photos, Random(random.below(INT_MAX)), Random(random.below(INT_MAX)));
  constexpr float distance = 8;
  SurfaceMap surface;
  surface.draw(mesh, {pose_of(random_rotation(random), Vector3::UnitZ() * distance * mesh.radius()),
                      0.95F * cutout_side * distance,
                      {cutout_side, cutout_side},
                      {2 * cutout_side, 2 * cutout_side}});
  Appearance::random_light(photos, random).shade(surface);
  return Appearance::cut_out(surface, 2);
}

}  // namespace

Props::Props(std::span<const std::filesystem::path> folders, int cutout_count, Random random) {
  for (const std::filesystem::path& folder : folders) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    if (files.empty()) throw FileError(folder, "holds no photos");
    for (const std::filesystem::path& file : files)
      cv::cvtColor(read_photo(file), photos_.emplace_back(), cv::COLOR_BGR2RGB);
  }
  for (int index = 0; index < cv::divUp(cutout_count, 8); ++index)
    tables_.push_back(paint_table_top({256, 256}, Random(random.below(INT_MAX))));
  if (photos_.empty()) photos_ = tables_;
  for (int index = 0; index < cutout_count; ++index) {
    prints_.push_back(random_print(photos_, random_paint(random), random));
    cutouts_.push_back(index % 5 == 0
                           ? cv::Mat4b(render_random_hand(Random(random.below(INT_MAX))).levels[0])
                           : random_thing(photos_, random));
  }
}

cv::Mat3b Props::surface(cv::Size size, Random& random) const {
  const float scale = std::max(1.0F, size.width / 400.0F);
  const float kind = random.uniform(0, 1);
  cv::Mat3b picture = random_photo_part(kind < 0.65F  ? photos_
                                        : kind < 0.8F ? tables_
                                                      : prints_,
                                        size, scale * random.log_uniform(0.5F, 1.8F), random);
  const bool plain = random.chance(0.15F);
  const double share = plain ? random.uniform(0, 0.3F) : random.uniform(0.55F, 1.15F);
  const cv::Vec3d paint = plain ? random_paint(random) * (1 - share) : cv::Vec3f();
  picture = picture * share + cv::Scalar(paint);
  return picture;
}

cv::Mat3b Props::backdrop(cv::Size size, Random& random) const {
  cv::Mat3b picture = surface(size, random);
  if (random.chance(0.3F)) {  // the edge of a table or a book
    const Point corner(size.width * random.uniform(0, 1), size.height * random.uniform(0, 1));
    std::vector<cv::Point> wedge{corner};
    for (float angle = random.uniform(0, 360 * degree); wedge.size() < 4;
         angle += random.uniform(30, 100) * degree)
      wedge.emplace_back(corner + Point(std::cos(angle), std::sin(angle)) * 3 * size.width);
    cv::Mat1b mask = cv::Mat1b::zeros(size);
    cv::fillPoly(mask, wedge, 255, cv::LINE_AA);
    cv::Mat1f share;
    mask.convertTo(share, CV_32F, 1 / 255.0);
    cv::blendLinear(surface(size, random), picture, share, 1 - share, picture);
  }
  return picture;
}

cv::Mat4b Props::cutout(cv::Size size, Point middle, float span, Random& random) const {
  const cv::Mat4b& source = random.pick(cutouts_);
  const bool is_hand = source.rows != source.cols;
  const Point pivot(source.cols / 2.0F, source.rows * (is_hand ? 0.2F : 0.5F));
  cv::Mat1d warp = cv::getRotationMatrix2D(pivot, random.uniform(0, 360),
                                           span / cutout_side * (is_hand ? 2.5 : 1));
  warp(0, 2) += middle.x - pivot.x;
  warp(1, 2) += middle.y - pivot.y;
  cv::Mat4b placed;
  cv::warpAffine(source, placed, warp, size);
  // Or else the networks would learn that what is in front is never a real photo.
  if (!is_hand && random.chance(0.2F)) {
    cv::Mat4b filling;
    cv::cvtColor(random_photo_part(photos_, size, random.log_uniform(0.6F, 2), random), filling,
                 cv::COLOR_RGB2RGBA);
    cv::mixChannels(placed, filling, {3, 3});
    cv::cvtColor(filling, placed, cv::COLOR_RGBA2mRGBA);
  }
  const float dimming = random.uniform(0.6F, 1);
  cv::transform(placed, placed, cv::Matx44f::diag({dimming, dimming, dimming, 1}));
  return placed;
}

}  // namespace tangible
