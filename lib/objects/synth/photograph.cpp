#include "objects/synth/photograph.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "objects/synth/random_geometry.hpp"

namespace tangible {
namespace {

/// From 0 to 1: how far each pixel lies behind those around it, which keep light from it.
cv::Mat1f hollowness(const SurfaceMap& surface) {
  const cv::Mat covered = surface.nearness > 0;
  const int reach = 1 + 2 * cvRound(0.15 * std::sqrt(cv::countNonZero(covered)));
  cv::Mat1f around;
  cv::Mat1f weight;
  covered.convertTo(weight, CV_32F, 1 / 255.0);
  cv::blur(surface.nearness, around, {reach, reach});
  cv::blur(weight, weight, {reach, reach});
  const cv::Mat1f behind = around / (weight.mul(surface.nearness) + 1e-9) - 1;
  return cv::Mat1f(cv::min(cv::max(behind * (3 * surface.view.focal / reach), 0), 1));
}

}  // namespace

void smear(cv::Mat& picture, Point motion) {
  if (length(motion) <= 1) return;
  const int steps = cvCeil(length(motion)) + 1;
  cv::Mat1f kernel(2 * (steps / 2) + 1, 2 * (steps / 2) + 1, 0.0F);
  for (int step = -steps; step <= steps; ++step)
    kernel(cv::Point(steps / 2, steps / 2) + cv::Point(motion * (0.5F * step / steps))) += 1;
  cv::filter2D(picture, picture, -1, kernel / (2 * steps + 1));
}

Appearance Appearance::random_light(Random& random) {
  Appearance look;
  look.ambient = random.uniform(0.15F, 0.9F);
  look.lamps[0] = (random_direction(random) - 0.7F * Vector3::UnitZ()).normalized() *
                  (1.3F - look.ambient) * random.uniform(0.5F, 1.1F);
  look.lamps[1] = random_direction(random) * random.uniform(0, 0.4F);
  look.gloss = random.chance(0.5F) ? 0 : random.log_uniform(15, 200);
  look.shininess = random.log_uniform(4, 80);
  look.hollow_darkness = random.uniform(0.1F, 0.7F);
  for (Vector3& wave : look.waves) wave = random_direction(random) * random.log_uniform(15, 150);
  look.stain = random.log_uniform(0.01F, 0.2F);
  look.shadow_darkness = random.chance(0.25F) ? 0 : random.uniform(0.1F, 0.7F);
  look.shadow_length = random.log_uniform(0.1F, 0.8F);
  look.shadow_softness = random.log_uniform(0.02F, 0.2F);
  return look;
}

Appearance Appearance::random(Random& random) {
  Appearance look = random_light(random);
  const float mismatch = random.uniform(0.2F, 1.2F);
  const float saturation = std::exp(random.normal(0.25F * mismatch));
  look.recolour = cv::Matx33f::eye() * saturation + cv::Matx33f::all((1 - saturation) / 3);
  for (float& weight : look.recolour.val) weight += random.normal(0.05F * mismatch);
  const float lift = random.uniform(-25, 40) * mismatch;
  look.recolour *= std::exp(random.normal(0.25F * mismatch)) * (1 - lift / 255);
  look.haze = cv::Vec3f::all(lift);
  return look;
}

void Appearance::shade(SurfaceMap& surface) const {
  const cv::Mat1f hollow = hollowness(surface);
  const Pose view_to_mesh = surface.view.mesh_to_view.inverse();
  const Vector3 mirror = (lamps[0].normalized() - Vector3::UnitZ()).normalized();
  for (int y = 0; y < hollow.rows; ++y) {
    for (int x = 0; x < hollow.cols; ++x) {
      if (surface.nearness(y, x) == 0) continue;
      const Vector3 point =
          view_to_mesh * surface.view.unproject(Point(x, y), 1 / surface.nearness(y, x));
      const Vector3 normal(surface.normals(y, x).val);
      float patch = 0;
      for (const Vector3& wave : waves) patch += std::sin(wave.dot(point) + wave.x());
      const float light =
          (ambient + std::max(0.0F, normal.dot(lamps[0])) + std::max(0.0F, normal.dot(lamps[1]))) *
          (1 - hollow_darkness * hollow(y, x)) * (1 + stain * std::clamp(2 * patch, -1.5F, 1.5F));
      const float facing = std::max(0.0F, normal.dot(mirror));
      const float shine = facing / (shininess - shininess * facing + facing);
      cv::Vec3f& colour = surface.colours(y, x);
      colour = recolour * colour + haze;
      for (float& value : colour.val)
        value = std::min(255.0F, std::max(value, 4.0F) * light + gloss * shine * shine);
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

CameraFlaws CameraFlaws::random(Random& random) {
  CameraFlaws flaws;
  const float warmth = random.normal(0.1F);
  const float exposure =
      random.chance(0.2F) ? random.uniform(0.35F, 0.8F) : random.uniform(0.8F, 1.45F);
  flaws.gain = cv::Vec3f(1 + warmth, 1 + random.normal(0.03F), 1 - 1.3F * warmth) * exposure;
  flaws.gamma = std::exp(random.normal(0.18F));
  flaws.blur = random.chance(0.5F) ? 0 : random.log_uniform(0.35F, 1.4F);
  flaws.sharpening = random.chance(0.7F) ? 0 : random.uniform(0.2F, 1.2F);
  if (random.chance(0.15F))
    flaws.motion = Point{random.normal(1), random.normal(1)} * random.log_uniform(1.5F, 5);
  flaws.noise = random.log_uniform(0.5F, 8);
  flaws.jpeg_quality = random.chance(0.45F) ? 0 : 45 + random.below(50);
  flaws.grey = random.chance(0.22F);
  return flaws;
}

void CameraFlaws::apply(cv::Mat3b& picture, Random& random) const {
  smear(picture, motion);
  if (blur > 0) cv::GaussianBlur(picture, picture, {}, blur);
  if (sharpening > 0) {
    cv::Mat3b soft;
    cv::GaussianBlur(picture, soft, {5, 5}, 0);
    cv::addWeighted(picture, 1 + sharpening, soft, -sharpening, 0, picture);
  }
  cv::Mat3b tones(1, 256);
  for (int level = 0; level < 256; ++level)
    tones(level) = gain * (255 * std::pow(level / 255.0F, gamma));
  cv::LUT(picture, tones, picture);
  cv::Mat grain(picture.size(), CV_16SC3);
  random.fill_normal(grain, 0, noise);
  cv::add(picture, grain, picture, {}, CV_8U);
  if (jpeg_quality > 0) {
    std::vector<std::uint8_t> jpeg;
    cv::cvtColor(picture, picture, cv::COLOR_RGB2BGR);
    cv::imencode(".jpg", picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, jpeg_quality});
    cv::cvtColor(cv::imdecode(jpeg, cv::IMREAD_COLOR), picture, cv::COLOR_BGR2RGB);
  }
  if (grey) {
    cv::Mat1b luma;
    cv::cvtColor(picture, luma, cv::COLOR_RGB2GRAY);
    cv::cvtColor(luma, picture, cv::COLOR_GRAY2RGB);
  }
}

}  // namespace tangible
