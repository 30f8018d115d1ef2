#include "objects/synth/props.hpp"

#include <opencv2/imgproc.hpp>
#include <set>

#include "core/file_error.hpp"
#include "objects/synth/photograph.hpp"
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
  Appearance::random_light(random).shade(surface);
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
    cutouts_.push_back(index % 4 == 0
                           ? cv::Mat4b(render_random_hand(Random(random.below(INT_MAX))).levels[0])
                           : random_thing(photos_, random));
  }
}

cv::Mat3b Props::backdrop(cv::Size size, Random& random) const {
  const float scale = std::max(1.0F, size.width / 400.0F);
  cv::Mat3b picture = random_photo_part(random.chance(0.8F) ? photos_ : tables_, size,
                                        scale * random.log_uniform(0.6F, 1.8F), random);
  if (random.chance(0.15F)) {  // nearly plain
    const double share = random.uniform(0, 0.3F);
    picture = picture * share + cv::Scalar(cv::Vec3d(random_paint(random)) * (1 - share));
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
  return placed;
}

}  // namespace tangible
