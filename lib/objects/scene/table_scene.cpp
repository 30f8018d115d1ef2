#include "objects/scene/table_scene.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/rasteriser.hpp"
#include "scene/figure_renderer.hpp"
#include "scene/table_top.hpp"

namespace tangible {
namespace {

constexpr int top_side = 1024;
constexpr float top_pixels_per_metre = 1100;
constexpr int oversampling = 3;

void draw_object(const PlacedObject& placed, const Camera& camera, const Light& light,
                 cv::Mat3b& picture) {
  constexpr int shadow_reach = 12;
  const Box outline = outline_box(*placed.object, placed.mesh_to_camera, camera);
  const cv::Rect area = cells_under(
      box_around(centre(outline), outline.size() + cv::Size2f(3 * shadow_reach, 3 * shadow_reach)),
      1, camera.size);
  if (area.empty()) return;
  Rasteriser rasteriser;
  rasteriser.draw(placed.object->mesh,
                  {placed.mesh_to_camera, camera.focal.x * oversampling,
                   (camera.middle - Point(area.tl())) * oversampling, area.size() * oversampling});
  cv::Mat4b image;
  cv::resize(rasteriser.shade(light), image, area.size(), 0, 0, cv::INTER_AREA);

  cv::Mat4b shadow;
  const cv::Matx23f away(1, 0, -shadow_reach * light.towards.x(), 0, 1,
                         -shadow_reach * light.towards.y());
  cv::warpAffine(image.mul(cv::Scalar(0, 0, 0, 0.3)), shadow, away, image.size());
  cv::blur(shadow, shadow, {7, 7});
  cv::Mat3b part = picture(area);
  composite(shadow, part);
  composite(image, part);
}

/// It reaches in from the bottom edge, over the objects and out again.
void draw_arm(double time, float pixels_per_metre, cv::Mat3b& picture) {
  constexpr double period = 5;
  const auto phase = static_cast<float>(std::fmod(time / period, 1));
  const float reach = std::sin(360 * degree * (phase - 0.4F));
  if (phase < 0.4F || reach <= 0) return;
  const float pixels_per_cm = pixels_per_metre / 90;
  const Point wrist(
      picture.cols * (1.15F - phase),
      (picture.rows + 20 * pixels_per_cm) * (1 - reach) + 0.6F * picture.rows * reach);
  composite(render_figure(build_figure({.spread = 0.1F}, {}),
                          {picture.size(), wrist, pixels_per_cm, 200}, Random(0))
                .image,
            picture);
}

}  // namespace

cv::Mat3b draw_table_top(const cv::Mat3b& top, float pixels_per_metre, const Pose& table_to_camera,
                         const Camera& camera) {
  const std::array<Vector3, 4> corners{
      {{-0.1F, -0.1F, 0}, {0.1F, -0.1F, 0}, {0.1F, 0.1F, 0}, {-0.1F, 0.1F, 0}}};
  const Point half(0.5F, 0.5F);
  std::array<Point, 4> on_top;
  std::array<Point, 4> in_picture;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    on_top[index] = Point(corners[index].x(), corners[index].y()) * pixels_per_metre +
                    centre(bounds_of(top.size())) - half;
    in_picture[index] = camera.project(table_to_camera * corners[index]) - half;
  }
  cv::Mat3b picture;
  cv::warpPerspective(top, picture, cv::getPerspectiveTransform(on_top.data(), in_picture.data()),
                      camera.size, cv::INTER_LINEAR, cv::BORDER_REFLECT);
  return picture;
}

TableScene::TableScene(std::vector<KnownObject> objects, int seed, bool with_arm)
    : objects_(std::move(objects)),
      seed_(seed),
      with_arm_(with_arm),
      top_(paint_table_top({top_side, top_side}, Random(seed, 2))) {
  std::erase_if(objects_, [](const KnownObject& object) { return !object.has_mesh(); });
  objects_.resize(std::min(objects_.size(), max_objects));
  if (objects_.empty()) throw std::invalid_argument("the model has no object with a mesh to show");
}

TableScene::Shot TableScene::render(double time, cv::Size size) const {
  // The same draws on every frame, so that each object keeps its path.
  Random random(seed_, 3);
  const int rows = objects_.size() > 2 ? 2 : 1;
  const int columns = cv::divUp(static_cast<int>(objects_.size()), rows);
  const float cell = 2.1F * std::ranges::max(objects_, {}, [](const KnownObject& object) {
                              return object.shape.radius;
                            }).shape.radius;
  Shot shot{{}, Camera::assumed(size), {}};
  const float pixels_per_metre =
      std::min(size.width / (columns + 0.9F), size.height / (rows + 0.7F)) / cell;
  const float tilt = random.uniform(10, 45) * degree;
  const Pose table_to_camera = pose_of(rotation_by(Vector3::UnitX() * (180 * degree - tilt)),
                                       Vector3::UnitZ() * (shot.camera.focal.x / pixels_per_metre));
  shot.rgb = draw_table_top(top_, top_pixels_per_metre, table_to_camera, shot.camera);

  const auto moved = static_cast<float>(std::max(0.0, time - resting_seconds));
  const float eased = moved - std::tanh(moved);
  for (int index = 0; index < std::ssize(objects_); ++index) {
    const KnownObject& object = objects_[index];
    const float pace = index % 3 == 2 ? 0 : random.uniform(0.5F, 1.3F);
    const float heading = random.uniform(0, 360 * degree);
    const Matrix3 rotation =
        rotation_by(Vector3::UnitZ() * (heading + pace * eased * (index % 2 == 0 ? 0.7F : -0.7F))) *
        rotation_between(object.shape.rests[0].up, Vector3::UnitZ());
    const int row = index / columns;
    const Vector3 home((index % columns - (columns - 1) / 2.0F) * cell,
                       ((rows - 1) / 2.0F - row) * cell, object.shape.rests[0].height);
    const Vector3 middle = home + Vector3(std::cos(heading + 1.5F * pace * eased),
                                          std::sin(heading + pace * eased), 0) *
                                      (0.1F * cell);
    shot.placed.push_back(
        {&object, table_to_camera * pose_of(rotation, middle - rotation * object.shape.middle),
         index + 1, 1, pace * moved > 0});
  }
  const Light light{Vector3{random.around_zero(0.6F), random.around_zero(0.6F), -1}.normalized(),
                    random.uniform(0.5F, 0.8F)};
  for (const PlacedObject& placed : shot.placed) draw_object(placed, shot.camera, light, shot.rgb);
  if (with_arm_) draw_arm(time, pixels_per_metre, shot.rgb);
  return shot;
}

}  // namespace tangible
