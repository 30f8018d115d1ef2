#include "objects/scene/enrolment_scene.hpp"

#include <opencv2/imgproc.hpp>

#include "geometry/rasteriser.hpp"
#include "image/paint.hpp"
#include "objects/scene/table_scene.hpp"
#include "objects/sheet/sheet.hpp"
#include "scene/table_top.hpp"

namespace tangible {
namespace {

constexpr int top_side = 2800;
constexpr int texels_per_cell = 10;
constexpr float texels_per_metre = texels_per_cell / sheet::cell;
constexpr int oversampling = 2;
constexpr float turn = 360 * degree;

cv::Mat3b top_with_sheet(Random& random) {
  cv::Mat3b top;
  cv::resize(paint_table_top(cv::Size(top_side, top_side) / 4, random), top, {top_side, top_side});
  const auto middle = [&](cv::Size size) {
    return top(cv::Rect(cv::Point(top.size() - size) / 2, size));
  };
  const float paper = random.uniform(190, 235);
  const float ink = random.uniform(20, 50);
  cv::Mat print;
  cv::resize(sheet::pattern(), print, {}, texels_per_cell, texels_per_cell, cv::INTER_NEAREST);
  cv::flip(print, print, 0);
  print.convertTo(print, CV_8U, (paper - ink) / 255, ink);
  middle(print.size() + cv::Size(5, 4) * texels_per_cell).setTo(cv::Scalar::all(paper));
  cv::cvtColor(print, middle(print.size()), cv::COLOR_GRAY2RGB);
  return top;
}

}  // namespace

EnrolmentScene::EnrolmentScene(Mesh mesh, const Settings& settings)
    : settings_(settings), camera_(Camera::assumed(settings.size)), mesh_(std::move(mesh)) {
  Random random(settings.seed, 4);
  camera_.focal *= random.uniform(0.9F, 1.1F);
  camera_.middle += Point(random.around_zero(0.01F), random.around_zero(0.01F)) * camera_.focal.x;
  camera_.distorts = settings.rough;
  if (settings.rough) camera_.distortion = {-0.1F, 0.04F};
  lens_.create(settings.size);
  for (int y = 0; y < lens_.rows; ++y) {
    for (int x = 0; x < lens_.cols; ++x) {
      const Vector3 ray = camera_.ray_through({x + 0.5F, y + 0.5F});
      const Point ideal = Point(ray.x(), ray.y()) * (camera_.focal.x / ray.z()) + camera_.middle;
      lens_(y, x) = {ideal.x - 0.5F, ideal.y - 0.5F};
    }
  }
  towards_light_ = Vector3{random.around_zero(0.7F), random.around_zero(0.7F), 1}.normalized();
  top_ = top_with_sheet(random);
  if (mesh_.vertices.empty()) return;
  const Bounds bounds = mesh_.bounds();
  mesh_to_table_ =
      Eigen::Translation3f(
          Vector3{random.around_zero(0.01F), random.around_zero(0.01F), bounds.sizes().z() / 2}) *
      Eigen::AngleAxisf(random.around_zero(30 * degree), Vector3::UnitZ()) *
      Eigen::Translation3f(-bounds.center());
  mesh_.move(mesh_to_table_);
  cast_shadow(towards_light_, 0.45F);
  cast_shadow(Vector3::UnitZ(), 0.25F);
}

void EnrolmentScene::cast_shadow(const Vector3& towards_light, float depth) {
  cv::Mat1b shadow = cv::Mat1b::zeros(top_.size());
  for (const Mesh::Triangle& triangle : mesh_.triangles) {
    std::vector<cv::Point> corners;
    for (const Vector3& corner : mesh_.corners(triangle)) {
      const Vector3 cast = corner - towards_light * (corner.z() / towards_light.z());
      corners.emplace_back(Point(cast.x(), cast.y()) * texels_per_metre +
                           centre(bounds_of(top_.size())));
    }
    cv::fillConvexPoly(shadow, corners, 255);
  }
  cv::blur(shadow, shadow, {15, 15});
  cv::Mat light;
  cv::cvtColor(cv::Mat1b(255 - shadow * depth), light, cv::COLOR_GRAY2RGB);
  cv::multiply(top_, light, top_, 1.0 / 255);
}

Pose EnrolmentScene::table_to_camera(float along) const {
  const float phase = settings_.seed + turn * along;
  const float azimuth = 2 * turn * along - turn / 4;
  const float elevation = (27 + 40 * along + 2 * std::sin(5 * phase)) * degree;
  const Vector3 outwards(std::cos(azimuth) * std::cos(elevation),
                         std::sin(azimuth) * std::cos(elevation), std::sin(elevation));
  const Vector3 eye = outwards * (0.38F + 0.02F * std::sin(3 * phase)) + Vector3(0, 0, 0.02F);
  const Vector3 shake(std::sin(7 * phase), std::sin(9 * phase + 1), std::sin(4 * phase + 2));
  const Vector3 right = Vector3::UnitZ().cross(outwards);
  const Matrix3 rotation = rotation_by(shake * 2.5F * degree) *
                           rotation_from_columns(right, right.cross(outwards)).transpose();
  return pose_of(rotation, -rotation * eye);
}

cv::Mat3b EnrolmentScene::render(float along) const {
  const Pose pose = table_to_camera(along);
  Camera ideal = camera_.scaled_to(camera_.size * oversampling);
  ideal.distorts = false;
  cv::Mat3b picture = draw_table_top(top_, texels_per_metre, pose, ideal);
  Rasteriser rasteriser;
  rasteriser.draw(mesh_, {pose, ideal.focal.x, ideal.middle, ideal.size});
  composite(rasteriser.shade({pose.linear() * towards_light_, 0.55F}), picture);
  cv::resize(picture, picture, camera_.size, 0, 0, cv::INTER_AREA);
  if (settings_.rough) roughen(along, picture);
  cv::Mat noise(picture.size(), CV_16SC3);
  Random(settings_.seed, cvRound(along * 1e6)).fill_normal(noise, 0, 2);
  cv::add(picture, noise, picture, cv::noArray(), CV_8U);
  return picture;
}

void EnrolmentScene::roughen(float along, cv::Mat3b& picture) const {
  cv::remap(picture.clone(), picture, lens_, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REFLECT);
  Random random(settings_.seed + 1, cvRound(along * 1e6));
  if (random.chance(0.3F))
    cv::blur(picture, picture, {1 + 2 * random.below(6), 1 + 2 * random.below(3)});
  const float exposure = 0.9F + 0.25F * std::sin(3.3F * turn * along);
  const float warmth = 1 + 0.06F * std::sin(1.7F * turn * along);
  const float shadow_at = 2.5F * std::sin(2.4F * turn * along);
  for (int x = 0; x < picture.cols; ++x) {
    const float away = 4 * (static_cast<float>(x) / picture.cols - shadow_at);
    const float gain = exposure * (1 - 0.3F * std::exp(-away * away));
    for (int y = 0; y < picture.rows; ++y)
      picture(y, x) = cv::Vec3f(picture(y, x)).mul({gain * warmth, gain, gain / warmth});
  }
}

}  // namespace tangible
