#include "objects/synth/subject.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "objects/synth/camera_flaws.hpp"
#include "objects/synth/random_mesh.hpp"

namespace tangible {
namespace {

SurfaceMap& scratch_surface() {
  thread_local SurfaceMap map;
  return map;
}

/// A scan's colours are blurred, and have the light in them that it was made in.
void make_scanned(std::span<const cv::Mat3b> photos, SurfaceMap& surface, Random& random) {
  Appearance baked = Appearance::random_light(photos, random);
  baked.room_light = baked.room_light / 2 + cv::Scalar::all(0.4);
  baked.room_image /= 2;
  baked.lamps[0] /= 2;
  baked.gloss = 0;
  baked.shade(surface);
  if (random.chance(0.5F)) return;
  const int reach = 3 + 2 * random.below(3);
  cv::Mat1f weight;
  cv::threshold(surface.nearness, weight, 0, 1, cv::THRESH_BINARY);
  surface.colours.setTo(0, weight == 0);
  cv::blur(surface.colours, surface.colours, {reach, reach});
  cv::blur(weight, weight, {reach, reach});
  for (int index = 0; index < static_cast<int>(weight.total()); ++index)
    surface.colours(index) *= 1 / std::max(weight(index), 1e-3F);
}

/// Of RGB or premultiplied RGBA.
cv::Vec3f mean_colour(const cv::Mat& image) {
  const cv::Scalar sum = cv::sum(image);
  const double weight = image.channels() == 4 ? sum[3] / 255 + 1 : image.total();
  return cv::Vec3d(sum.val) / weight + cv::Vec3d::all(3);
}

/// Gives an image about that mean colour, so that colour alone does not part it from the subject.
void camouflage(cv::Mat& image, const cv::Vec3f& colour, Random& random) {
  cv::Vec3f gain;
  cv::divide(colour * random.log_uniform(0.7F, 1.3F), mean_colour(image), gain);
  const cv::Mat gains(cv::Matx44f::diag({gain[0], gain[1], gain[2], 1}));
  cv::transform(image, image, gains(cv::Rect(0, 0, image.channels(), image.channels())));
}

}  // namespace

Subject::Subject(const Props& props, Random& random)
    : props_(&props),
      form_(random.below(INT_MAX)),
      look_(random.below(INT_MAX)),
      mesh_(random_mesh(props.photos(), form_, look_)),
      appearance_{{props.photos(), random}} {}

void Subject::vary(Random& random) {
  appearance_ = random.chance(0.15F) ? Appearance::random_light(props_->photos(), random)
                                     : Appearance::random(props_->photos(), random);
  coloured_ = random.chance(0.82F);
  real_ = mesh_;
  if (random.chance(0.55F)) deform(real_, random.uniform(0, 0.025F), random);
  // A mesh with no colours is mostly that of a plain object, but not always.
  if (!coloured_ && random.chance(0.7F)) {
    for (Mesh::Vertex& vertex : real_.vertices)
      vertex = {vertex.place, real_.vertices[0].colour, vertex.uv};
  }
}

void Subject::replace(Random& random) {
  const float kind = random.uniform(0, 1);
  if (kind < 0.15F) {
    real_.triangles.clear();
  } else if (kind < 0.35F && coloured_) {
    real_ = random_mesh(props_->photos(), form_, Random(random.below(INT_MAX)));
  } else if (kind < 0.65F) {
    deform(real_, random.uniform(0.12F, 0.3F), random);
  } else {
    real_ = random_mesh(props_->photos(), Random(random.below(INT_MAX)), look_);
  }
}

void Subject::draw(const MeshView& view, MeshImage& image, Random& random) const {
  SurfaceMap& surface = scratch_surface();
  surface.draw(mesh_, view.finer(MeshImage::oversampling));
  if (coloured_ && random.chance(0.1F)) {  // it has taken its colours from the video
    const cv::Mat3f normals = surface.normals.clone();
    appearance_.shade(surface);
    normals.copyTo(surface.normals);
  } else if (random.chance(0.45F)) {
    make_scanned(props_->photos(), surface, random);
  }
  image.reduce(surface, coloured_);
}

Subject::Photo Subject::photograph(const MeshView& view, float span, Random& random) const {
  SurfaceMap& surface = scratch_surface();
  surface.draw(real_, view.finer(2));
  appearance_.shade(surface);
  const cv::Mat4b cutout = Appearance::cut_out(surface, 2);
  const cv::Vec3f colour = mean_colour(cutout);
  const auto prop = [&](float nearest, float furthest) {
    const float angle = random.uniform(0, 360 * degree);
    const Point at = Point(std::cos(angle), std::sin(angle)) * random.uniform(nearest, furthest);
    cv::Mat4b thing = props_->cutout(view.size, centre(bounds_of(view.size)) + at * span,
                                     span * random.log_uniform(0.7F, 2.4F), random);
    if (random.chance(0.15F)) camouflage(thing, colour, random);
    return thing;
  };

  Photo photo{props_->backdrop(view.size, random), false, cv::Mat1b::zeros(view.size)};
  if (random.chance(0.12F) && !real_.triangles.empty()) camouflage(photo.rgb, colour, random);
  for (int count = random.chance(0.3F) ? 0 : 1 + random.below(6); count > 0; --count)
    composite(prop(0.3F, 1.2F), photo.rgb);
  appearance_.lay(cutout, span, photo.rgb);
  for (int count = 0; count < 3 && random.chance(0.5F); ++count) {
    const cv::Mat4b cover = prop(0.45F, 1.1F);
    appearance_.lay(cover, span / 2, photo.rgb);
    cv::Mat1b alpha;
    cv::extractChannel(cover, alpha, 3);
    photo.hidden += alpha;
  }
  cv::blur(photo.hidden, photo.hidden, {7, 7});

  const CameraFlaws flaws = CameraFlaws::random(random);
  photo.grey = flaws.grey;
  // A small object is magnified, and the flaws with it.
  const float zoom = random.chance(0.75F) ? 1 : random.uniform(1, flaws.blur > 0 ? 1.3F : 2.2F);
  cv::resize(photo.rgb, photo.rgb, cv::Size(cv::Size2f(view.size) / zoom));
  flaws.apply(photo.rgb, random);
  cv::resize(photo.rgb, photo.rgb, view.size);
  return photo;
}

}  // namespace tangible
