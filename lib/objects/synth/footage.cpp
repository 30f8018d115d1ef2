#include "objects/synth/footage.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "objects/synth/random_mesh.hpp"
#include "objects/synth/random_paint.hpp"

namespace tangible {
namespace {

constexpr float shutter_seconds = 0.012F;
constexpr float resting_seconds = 0.4F;

cv::Mat1b alpha_of(const cv::Mat4b& image) {
  cv::Mat1b alpha;
  cv::extractChannel(image, alpha, 3);
  return alpha;
}

Point random_place(cv::Size size, float margin, Random& random) {
  return {size.width * random.uniform(margin, 1 - margin),
          size.height * random.uniform(margin, 1 - margin)};
}

}  // namespace

Footage::Footage(const Props& props, std::span<const KnownObject> objects, const Options& options,
                 Random random)
    : props_(&props),
      camera_(Camera::assumed(options.size)),
      flaws_(CameraFlaws::random(random)),
      backdrop_(props.backdrop(options.size, random)),
      seed_(random.below(INT_MAX)) {
  flaws_.motion = {};
  const Appearance light = Appearance::random_light(props.photos(), random);
  for (int count = 0; count < options.clutter; ++count) {
    const float span =
        options.size.height * random.log_uniform(options.least_span, options.greatest_span);
    const cv::Rect area = cells_under(
        square_around(random_place(options.size, 0, random), 3 * span), 1, options.size);
    cv::Mat3b part = backdrop_(area);
    light.lay(props.cutout(area.size(), centre(bounds_of(area.size())), 1.4F * span, random), span,
              part);
  }
  for (const KnownObject& object : objects) add_actor(object, options, random);
}

void Footage::add_actor(const KnownObject& object, const Options& options, Random& random) {
  Actor actor{.real = object.mesh,
              .shape = object.shape,
              .appearance = Appearance::random(props_->photos(), random),
              .rotation = random_rotation(random)};
  deform(actor.real, random.uniform(0, 0.02F), random);
  if (!object.mesh.has_colours()) {
    const cv::Vec3f paint = random_paint(random);
    for (Mesh::Vertex& vertex : actor.real.vertices) vertex.colour = {paint[0], paint[1], paint[2]};
  }
  actor.span = options.size.height * random.log_uniform(options.least_span, options.greatest_span);
  const float breadth = std::max(object.shape.breadth, least_breadth(object.shape));
  const Vector3 ray = camera_.ray_through(random_place(options.size, 0.2F, random));
  actor.home = ray * std::max(camera_.focal.x * breadth / actor.span, 3 * object.shape.radius);
  const float liveliness = random.uniform(0.2F, 1);
  for (std::size_t wave = 0; wave < actor.rates.size(); ++wave) {
    const float share = wave == 0 ? 1 : 0.25F * liveliness;
    actor.rates[wave] = wave == 0 ? liveliness * random.uniform(1, 2.5F) : random.uniform(4, 8);
    actor.turns[wave] = normal_vector(random, 0.6F * share);
    actor.shifts[wave] = normal_vector(random, 0.06F * share * actor.home.norm());
  }
  if (random.chance(options.cover_chance)) actor.cover = Random(random.below(INT_MAX));
  actors_.push_back(std::move(actor));
}

Pose Footage::Actor::pose_at(float time) const {
  const float moved = std::max(0.0F, time - resting_seconds);
  const float eased = moved - std::tanh(4 * moved) / 4;
  Vector3 turn = Vector3::Zero();
  Vector3 place = home;
  for (std::size_t wave = 0; wave < rates.size(); ++wave) {
    turn += turns[wave] * std::sin(rates[wave] * eased);
    place += shifts[wave] * std::sin(1.3F * rates[wave] * eased);
  }
  const Matrix3 turned = rotation_by(turn) * rotation;
  return pose_of(turned, place - turned * shape.middle);
}

cv::Mat1b Footage::draw(const Actor& actor, float time, cv::Mat3b& picture) const {
  const Pose pose = actor.pose_at(time);
  const Vector3 middle = pose * actor.shape.middle;
  const Point place = camera_.project(middle);
  const float side = 3 * actor.shape.radius * camera_.pixels_per_metre(middle);
  const cv::Rect area = cells_under(square_around(place, side), 1, picture.size());
  cv::Mat1b covered = cv::Mat1b::zeros(picture.size());
  if (area.empty()) return covered;
  const int oversampling = side < 250 ? 2 : 1;
  thread_local SurfaceMap surface;
  surface.draw(
      actor.real,
      MeshView{pose, camera_.focal.x, camera_.middle - Point(area.tl()), area.size()}.finer(
          oversampling));
  actor.appearance.shade(surface);
  cv::Mat4b cutout = Appearance::cut_out(surface, oversampling);
  smear(cutout,
        camera_.project(actor.pose_at(time + shutter_seconds) * actor.shape.middle) - place);
  cv::Mat3b part = picture(area);
  actor.appearance.lay(cutout, actor.span, part);
  alpha_of(cutout).copyTo(covered(area));
  if (!actor.cover) return covered;

  Random random = *actor.cover;
  const float angle = random.uniform(0, 360 * degree) + random.normal(0.7F) * time;
  const float gap = actor.span * (random.uniform(0.6F, 0.9F) + 0.2F * std::sin(3 * time));
  const cv::Mat4b cover = props_->cutout(
      area.size(), place - Point(area.tl()) + Point(std::cos(angle), std::sin(angle)) * gap,
      actor.span * random.uniform(0.8F, 1.5F), random);
  actor.appearance.lay(cover, actor.span / 2, part);
  covered(area).setTo(1, (alpha_of(cover) > 127) & (covered(area) > 127));
  return covered;
}

Footage::Shot Footage::render(double time) const {
  Shot shot{backdrop_.clone(), {}};
  std::vector<cv::Mat1b> masks;
  for (const Actor& actor : actors_) {
    masks.push_back(draw(actor, static_cast<float>(time), shot.rgb));
    shot.truths.push_back({actor.pose_at(static_cast<float>(time)), 0});
  }
  cv::Mat1b hidden = cv::Mat1b::zeros(shot.rgb.size());
  Rasteriser rasteriser;
  for (std::size_t index = actors_.size(); index-- > 0;) {
    const Actor& actor = actors_[index];
    Truth& truth = shot.truths[index];
    const Vector3 middle = truth.mesh_to_camera * actor.shape.middle;
    rasteriser.draw(actor.real, MeshView::framing(actor.shape, truth.mesh_to_camera,
                                                  camera_.pixels_per_metre(middle), 2));
    const cv::Mat shown = masks[index] > 127;
    truth.visible = std::min(1.0F, static_cast<float>(cv::countNonZero(shown & ~hidden)) /
                                       std::max(1, cv::countNonZero(rasteriser.nearness())));
    hidden |= shown;
  }
  Random random(seed_, static_cast<std::uint64_t>(time * 1000));
  flaws_.apply(shot.rgb, random);
  return shot;
}

}  // namespace tangible
