#include "objects/synth/appearance.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "objects/synth/random_geometry.hpp"
#include "objects/synth/random_paint.hpp"

namespace tangible {
namespace {

constexpr int grain_side = 64;
constexpr int room_side = 24;

float span_of(const SurfaceMap& surface) {
  return std::sqrt(static_cast<float>(cv::countNonZero(surface.nearness)));
}

/// `place` runs from 0 to 1 over the image.
cv::Vec3f mixed_at(const cv::Mat3f& image, Point place) {
  const Point pixel = Point(std::clamp(place.x, 0.0F, 0.999F), std::clamp(place.y, 0.0F, 0.999F)) *
                      (image.cols - 1);
  const cv::Point before(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  const Point share = pixel - Point(before);
  const auto along = [&](const cv::Vec3f* row) {
    return row[before.x] * (1 - share.x) + row[before.x + 1] * share.x;
  };
  return along(image[before.y]) * (1 - share.y) + along(image[before.y + 1]) * share.y;
}

/// From 0 to 1: how far each pixel lies behind those around it, which keep light from it.
cv::Mat1f hollowness(const SurfaceMap& surface, float span) {
  const int reach = 1 + 2 * cvRound(0.15 * span);
  cv::Mat1f around;
  cv::Mat1f weight;
  cv::threshold(surface.nearness, weight, 0, 1, cv::THRESH_BINARY);
  cv::blur(surface.nearness, around, {reach, reach});
  cv::blur(weight, weight, {reach, reach});
  const float gain = 3 * surface.view.focal / reach;
  for (int index = 0; index < static_cast<int>(around.total()); ++index) {
    const float behind = around(index) / (weight(index) * surface.nearness(index) + 1e-9F) - 1;
    around(index) = std::clamp(behind * gain, 0.0F, 1.0F);
  }
  return around;
}

/// From 0 to 1: whether the surface itself stands between a pixel and a lamp. `step` is towards
/// that, in pixels.
float own_shadow(const SurfaceMap& surface, cv::Point pixel, const Vector3& step) {
  const float gain = surface.view.focal / surface.nearness(pixel);
  const float softness = step.norm();
  float shadow = 0;
  for (const float steps : {1.0F, 2.0F, 3.5F, 5.5F, 8.0F}) {
    const cv::Point at = pixel + cv::Point(Point(step.x(), step.y()) * steps);
    if (!cv::Rect({}, surface.view.size).contains(at)) break;
    const float above = (surface.nearness(at) - surface.nearness(pixel)) * gain + steps * step.z();
    shadow = std::max(shadow, above / softness - 0.4F);
  }
  return std::min(shadow, 1.0F);
}

}  // namespace

Finish::Finish(std::span<const cv::Mat3b> photos, Random& random)
    : mesh_to_grain_(random_rotation(random).topRows<2>() * random.log_uniform(3, 20)),
      rounding_(random.chance(0.3F) ? 0 : random.uniform(0.01F, 0.05F)) {
  const float relief = random.log_uniform(0.02F, 0.5F);
  std::vector<cv::Mat1f> parts;
  for (const float strength : {random.log_uniform(0.03F, 0.5F), relief, relief}) {
    cv::Mat1b green;
    cv::extractChannel(random_photo_part(photos, {grain_side, grain_side}, 0.5F, random), green, 1);
    green.convertTo(parts.emplace_back(), CV_32F, strength / 128,
                    -cv::mean(green)[0] * strength / 128);
  }
  cv::merge(parts, grain_);
}

void Finish::apply(SurfaceMap& surface) const {
  if (const int reach = 1 + 2 * cvRound(rounding_ * span_of(surface)); reach > 1) {
    surface.normals.setTo(0, surface.nearness == 0);
    cv::blur(surface.normals, surface.normals, {reach, reach});
  }
  const Pose view_to_mesh = surface.view.mesh_to_view.inverse();
  const auto mirrored = [](float place) { return 2 * std::abs(place / 2 - cvRound(place / 2)); };
  for (int y = 0; y < surface.nearness.rows; ++y) {
    for (int x = 0; x < surface.nearness.cols; ++x) {
      if (surface.nearness(y, x) == 0) continue;
      const Eigen::Vector2f place =
          mesh_to_grain_ *
          (view_to_mesh * surface.view.unproject(Point(x, y), 1 / surface.nearness(y, x)));
      const cv::Vec3f grain = mixed_at(grain_, {mirrored(place.x()), mirrored(place.y())});
      cv::Vec3f& normal = surface.normals(y, x);
      normal += cv::Vec3f(grain[1], grain[2], -1e-4F) * -normal[2];
      normal *= 1 / std::sqrt(normal.dot(normal) + 1e-12F);
      surface.colours(y, x) *= 1 + grain[0];
    }
  }
}

Appearance Appearance::random_light(std::span<const cv::Mat3b> photos, Random& random) {
  Appearance look{{photos, random}};
  const float ambient = random.uniform(0.2F, 0.9F);
  look.lamps[0] = (random_direction(random) - 0.6F * Vector3::UnitZ()).normalized() *
                  (1.25F - ambient) * random.uniform(0.4F, 1.1F);
  look.lamps[1] = random_direction(random) * random.uniform(0, 0.4F);
  look.second_lamp_colour = cv::Vec3f::all(0.7F) + random_paint(random) / 400;

  random_photo_part(photos, {room_side, room_side}, 0.12F, random)
      .convertTo(look.room_image, CV_32F);
  cv::GaussianBlur(look.room_image, look.room_light, {}, room_side / 6.0);
  const float unevenness = random.uniform(0, 0.6F);
  const cv::Scalar mean = cv::mean(look.room_light) + cv::Scalar::all(10);
  cv::divide(look.room_light + cv::Scalar::all(10), mean, look.room_light, ambient * unevenness);
  look.room_light += cv::Scalar::all(ambient * (1 - unevenness));

  const bool matt = random.chance(0.45F);
  look.room_image *= matt ? 0 : random.log_uniform(0.03F, 0.35F);
  look.gloss = matt ? 0 : random.log_uniform(15, 250);
  look.shininess = random.log_uniform(4, 200);
  look.hollow_darkness = random.uniform(0.1F, 0.7F);
  look.shadow_darkness = random.chance(0.2F) ? 0 : random.uniform(0.1F, 0.75F);
  look.shadow_length = random.log_uniform(0.1F, 0.8F);
  look.shadow_softness = random.log_uniform(0.02F, 0.2F);
  return look;
}

Appearance Appearance::random(std::span<const cv::Mat3b> photos, Random& random) {
  Appearance look = random_light(photos, random);
  const float mismatch = random.uniform(0.2F, 1.3F);
  const float saturation = std::exp(random.normal(0.25F * mismatch));
  look.recolour = cv::Matx33f::eye() * saturation + cv::Matx33f::all((1 - saturation) / 3);
  for (float& weight : look.recolour.val) weight += random.normal(0.05F * mismatch);
  const float lift = random.uniform(-35, 35) * mismatch;
  const float brightness = std::exp((random.normal(0.35F) - 0.1F) * mismatch);
  look.recolour *= brightness * (1 - lift / 255);
  look.haze = cv::Vec3f::all(brightness * lift);
  return look;
}

void Appearance::shade(SurfaceMap& surface) const {
  finish.apply(surface);
  const float span = span_of(surface);
  const cv::Mat1f hollow = hollowness(surface, span);
  const Vector3 mirror = (lamps[0].normalized() - Vector3::UnitZ()).normalized();
  const Vector3 shadow_step = lamps[0].normalized() * (0.06F * span);
  for (int y = 0; y < hollow.rows; ++y) {
    for (int x = 0; x < hollow.cols; ++x) {
      if (surface.nearness(y, x) == 0) continue;
      const Vector3 normal(surface.normals(y, x).val);
      const Point side(0.5F + normal.x() / 2, 0.5F + normal.y() / 2);
      const float lit = normal.dot(lamps[0]) > 0
                            ? 1 - shadow_darkness * own_shadow(surface, {x, y}, shadow_step)
                            : 0;
      const float open = 1 - hollow_darkness * hollow(y, x);
      const cv::Vec3f light =
          (mixed_at(room_light, side) + cv::Vec3f::all(lit * normal.dot(lamps[0])) +
           second_lamp_colour * std::max(0.0F, normal.dot(lamps[1]))) *
          open;
      const float facing = std::max(0.0F, normal.dot(mirror));
      const float shine = facing / (shininess - shininess * facing + facing);
      const float glancing = 1.4F + normal.z();
      const cv::Vec3f mirrored = mixed_at(room_image, side) * (glancing * open) +
                                 cv::Vec3f::all(lit * gloss * shine * shine);
      cv::Vec3f& colour = surface.colours(y, x);
      colour = recolour * colour + haze;
      for (int channel = 0; channel < 3; ++channel)
        colour[channel] =
            std::min(255.0F, std::max(colour[channel], 4.0F) * light[channel] + mirrored[channel]);
    }
  }
}

cv::Mat4b Appearance::cut_out(const SurfaceMap& surface, int oversampling) {
  cv::Mat4b image = cv::Mat4b::zeros(surface.view.size);
  for (int y = 0; y < image.rows; ++y) {
    for (int x = 0; x < image.cols; ++x) {
      const cv::Vec3f& colour = surface.colours(y, x);
      if (surface.nearness(y, x) > 0) image(y, x) = cv::Vec4f(colour[0], colour[1], colour[2], 255);
    }
  }
  cv::resize(image, image, image.size() / oversampling, 0, 0, cv::INTER_AREA);
  return image;
}

void Appearance::lay(const cv::Mat4b& cutout, float span, cv::Mat3b& picture) const {
  if (shadow_darkness > 0) {
    const Point away = Point(-lamps[0].x(), -lamps[0].y()) * (shadow_length * span);
    cv::Mat1b alpha;
    cv::extractChannel(cutout, alpha, 3);
    cv::Mat1b shadow = alpha.clone();
    for (const float share : {0.3F, 0.65F, 1.0F}) {
      const cv::Rect whole({}, alpha.size());
      const cv::Point shift(away * share);
      if (const cv::Rect to = (whole + shift) & whole; !to.empty())
        shadow(to) = cv::max(shadow(to), alpha(to - shift));
    }
    const int softness = 1 + 2 * cvCeil(shadow_softness * span / 2);
    for (int pass = 0; pass < 2; ++pass) cv::blur(shadow, shadow, {softness, softness});
    for (int y = 0; y < picture.rows; ++y) {
      for (int x = 0; x < picture.cols; ++x)
        picture(y, x) *= 1 - shadow_darkness / 255 * shadow(y, x);
    }
  }
  composite(cutout, picture);
}

}  // namespace tangible
