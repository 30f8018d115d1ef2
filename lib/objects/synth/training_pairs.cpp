#include "objects/synth/training_pairs.hpp"

#include <opencv2/imgproc.hpp>

#include "image/paint.hpp"
#include "objects/synth/photograph.hpp"
#include "objects/synth/random_mesh.hpp"

namespace tangible {
namespace {

constexpr float radius = 0.06F;  ///< of a random mesh
constexpr float enrolled_span = 44;

Point normal_point(Random& random, float deviation) {
  return {random.normal(deviation), random.normal(deviation)};
}

/// Zooms until the square root of the mesh's area is `span`, and centres that area.
MeshView fitted_view(const Mesh& mesh, const Pose& pose, float span, int side) {
  constexpr int probe_side = 48;
  MeshView view{
      pose, 0.4F * probe_side * pose.translation().z() / radius, {}, {probe_side, probe_side}};
  view.middle = centre(bounds_of(view.size)) - view.project(Vector3::Zero());
  thread_local Rasteriser rasteriser;
  rasteriser.draw(mesh, view);
  const cv::Moments moments = cv::moments(rasteriser.nearness() > 0, true);
  const double area = std::max(moments.m00, 1.0);
  const auto zoom = static_cast<float>(span / std::sqrt(std::max(area, 150.0)));
  const Point mass(cv::Point2d(moments.m10, moments.m01) / area);
  return {
      pose, view.focal * zoom, (view.middle - mass) * zoom + Point(side, side) / 2, {side, side}};
}

class Subject {
 public:
  Subject(const Props& props, Random& random)
      : props_(&props),
        random_(&random),
        form_(random.below(INT_MAX)),
        look_(random.below(INT_MAX)),
        mesh(random_mesh(props.photos(), form_, look_)),
        real(mesh),
        coloured_(random.chance(0.8F)),
        learned_(coloured_ && random.chance(0.15F)),
        appearance_(random.chance(0.2F) ? Appearance::random_light(random)
                                        : Appearance::random(random)) {
    if (random.chance(0.5F)) deform(real, random.uniform(0, 0.025F), random);
    // A mesh with no colours is mostly that of a plain object, but not always.
    if (!coloured_ && random.chance(0.7F)) {
      for (Mesh::Vertex& vertex : real.vertices)
        vertex = {vertex.place, real.vertices[0].colour, vertex.uv};
    }
  }

  [[nodiscard]] bool is_coloured() const { return coloured_; }

  /// Swaps the real object for one that has its form or its colours, or for none.
  void replace() {
    Random& random = *random_;
    const float kind = random.uniform(0, 1);
    if (kind < 0.3F) {
      real.triangles.clear();
    } else if (kind < 0.5F && coloured_) {
      real = random_mesh(props_->photos(), form_, Random(random.below(INT_MAX)));
    } else if (kind < 0.7F) {
      deform(real, random.uniform(0.15F, 0.35F), random);
    } else {
      real = random_mesh(props_->photos(), Random(random.below(INT_MAX)), look_);
    }
  }

  void draw(const MeshView& view, MeshImage& image) const {
    surface().draw(mesh, view.finer(MeshImage::oversampling));
    if (learned_) {
      appearance_.shade(surface());
    } else if (coloured_ && random_->chance(0.4F)) {  // as a scan has its own light in its colours
      Appearance baked = Appearance::random_light(*random_);
      baked.ambient = 0.4F + baked.ambient / 2;
      baked.lamps[0] /= 2;
      baked.gloss = 0;
      baked.shade(surface());
    }
    image.reduce(surface(), coloured_);
  }

  /// Returns how much of each pixel is hidden.
  template <class Pair>
  cv::Mat1b photograph(const MeshView& view, float span, Pair& pair) const {
    Random& random = *random_;
    const Point middle = centre(bounds_of(view.size));
    const auto prop = [&](float nearest, float furthest) {
      const float angle = random.uniform(0, 360 * degree);
      const Point at = Point(std::cos(angle), std::sin(angle)) * random.uniform(nearest, furthest);
      return props_->cutout(view.size, middle + at * span, span * random.log_uniform(0.6F, 1.8F),
                            random);
    };
    cv::Mat3b picture = props_->backdrop(view.size, random);
    for (int count = random.chance(0.5F) ? 0 : 1 + random.below(3); count > 0; --count)
      composite(prop(0.4F, 1.2F), picture);
    surface().draw(real, view.finer(2));
    appearance_.shade(surface());
    appearance_.lay(Appearance::cut_out(surface(), 2), span, picture);
    cv::Mat1b hidden = cv::Mat1b::zeros(view.size);
    for (int count = 0; count < 2 && random.chance(0.4F); ++count) {
      const cv::Mat4b cover = prop(0.45F, 1);
      appearance_.lay(cover, span / 2, picture);
      cv::Mat1b alpha;
      cv::extractChannel(cover, alpha, 3);
      hidden += alpha;
    }
    const CameraFlaws flaws = CameraFlaws::random(random);
    flaws.apply(picture, random);
    std::ranges::transform(picture, pair.picture.begin(), [&](const cv::Vec3b& colour) {
      return cv::Vec4b(colour[0], colour[1], colour[2], flaws.grey ? 255 : 0);
    });
    cv::blur(hidden, hidden, {7, 7});
    return hidden;
  }

 private:
  static SurfaceMap& surface() {
    thread_local SurfaceMap map;
    return map;
  }

  const Props* props_;
  Random* random_;
  Random form_;
  Random look_;

 public:
  Mesh mesh;
  Mesh real;

 private:
  bool coloured_;
  bool learned_;  ///< the mesh has taken its colours from the video
  Appearance appearance_;
};

template <class Pair>
void label(const MeshImage& image, const MeshView& truth, const cv::Mat1b& hidden, Pair& pair) {
  std::ranges::copy(image.pixels, pair.view.begin());
  pair.cells = {};
  for (const MeshImage::Cell& cell : image.cells) {
    const Point seen = truth.project(cell.point);
    const cv::Point pixel(std::clamp(cvFloor(seen.x), 0, hidden.cols - 1),
                          std::clamp(cvFloor(seen.y), 0, hidden.rows - 1));
    pair.cells[cell.index.y * Pair::grid_side + cell.index.x] = {
        cell.cover, 1 - hidden(pixel) / 255.0F, image.view.project(cell.point), seen};
  }
}

/// The mean difference of colour, normal and cover, where either shows the mesh.
float difference(const MeshImage& a, const MeshImage& b) {
  return static_cast<float>(cv::norm(a.pixels, b.pixels, cv::NORM_L1)) /
         (std::max(a.area, 1.0F) * int{MeshImage::channel_count});
}

}  // namespace

void make_pair(const Props& props, Random random, DescriptorPair& pair) {
  const Subject subject(props, random);
  const Matrix3 rotation = random_rotation(random);
  MeshImage image;
  const MeshView enrolled = fitted_view(subject.mesh, pose_of(rotation, {0, 0, 8 * radius}),
                                        enrolled_span, DescriptorPair::view_side);
  MeshView view = enrolled;
  view.middle += Point{random.around_zero(4), random.around_zero(4)};
  subject.draw(view, image);

  pair.roll = random.uniform(0, 360 * degree);
  pair.is_match = 1;
  const Vector3 ray = Vector3{random.normal(0.2F), random.normal(0.2F), 1}.normalized();
  const Matrix3 turned = looking_along(ray) * rotation_by(Vector3::UnitZ() * pair.roll) *
                         rotation_by(normal_vector(random, 4.5F * degree)) * rotation;
  const float span = enrolled_span * random.log_uniform(0.86F, 1.16F);
  MeshView truth =
      fitted_view(subject.mesh, pose_of(turned, ray * radius * random.log_uniform(4, 25)), span,
                  DescriptorPair::picture_side);
  truth.middle += Point{random.around_zero(6), random.around_zero(6)};
  label(image, truth, subject.photograph(truth, span, pair), pair);
}

void make_pair(const Props& props, Random random, FlowPair& pair) {
  Subject subject(props, random);
  const Pose pose = pose_of(random_rotation(random), {0, 0, radius * random.log_uniform(3, 25)});
  const float span = random.chance(0.7F) ? random.log_uniform(30, 52) : random.log_uniform(52, 90);
  MeshView view = fitted_view(subject.mesh, pose, span, FlowPair::view_side);
  view.middle += normal_point(random, span > 52 ? 12 : 3);
  MeshImage image;
  subject.draw(view, image);

  const bool wrong = random.chance(0.2F);
  const float error = wrong                  ? 0.15F
                      : random.chance(0.55F) ? random.uniform(0.3F, 1)
                                             : random.log_uniform(0.04F, 0.4F);
  const float scaled_error = error * std::min(1.0F, 44 / span);
  MeshView truth = view;
  truth.mesh_to_view.linear() =
      rotation_by(normal_vector(random, 13 * degree * scaled_error)) * pose.linear();
  truth.mesh_to_view.translation() *= std::exp(random.normal(0.09F * scaled_error));
  truth.middle += normal_point(random, 4.5F * error);
  pair.roll = 0;
  pair.is_match = 1;
  if (!wrong) return label(image, truth, subject.photograph(truth, span, pair), pair);

  MeshView shown = truth;
  Matrix3 other = pose.linear();
  if (random.chance(0.4F)) {
    other = random.chance(0.7F) ? other * rotation_by(Vector3::Unit(random.below(3)) * 180 * degree)
                                : Matrix3(rotation_by(normal_vector(random, 1).normalized() *
                                                      random.uniform(30, 90) * degree) *
                                          other);
  } else {
    subject.replace();
  }
  const MeshView centred = fitted_view(subject.mesh, pose, span, FlowPair::view_side);
  shown = fitted_view(subject.real, pose_of(other, pose.translation()), span, FlowPair::view_side);
  shown.middle += truth.middle - centred.middle;
  // What looks the same is no mistake, and where it is nearly the same nothing is taught.
  MeshImage first;
  MeshImage second;
  SurfaceMap surface;
  surface.draw(subject.mesh, view.finer(MeshImage::oversampling));
  const bool coloured = subject.is_coloured();
  first.reduce(surface, coloured);
  MeshView aligned = shown;
  aligned.middle += view.middle - truth.middle;
  surface.draw(subject.real, aligned.finer(MeshImage::oversampling));
  second.reduce(surface, coloured);
  pair.is_match = difference(first, second) > 12 ? 0 : NAN;
  label(image, truth, subject.photograph(shown, span, pair), pair);
}

void make_pair(const Trial& trial, FlowPair& pair) {
  constexpr int side = FlowPair::view_side;
  const MeshImage& image = trial.acquired->rendering.drawn.image;
  const cv::Point first_cell =
      cv::Point(image.view.size - cv::Size(side, side)) / (2 * MeshImage::cell_side);
  const cv::Point corner = first_cell * MeshImage::cell_side;
  const std::uint8_t* crop = trial.aligner->comparer().crop().pixels();
  pair = {};
  for (int index = 0; index < side * side; ++index) {
    const cv::Point wanted = corner + cv::Point(index % side, index / side);
    const cv::Point nearest(std::clamp(wanted.x, 0, image.view.size.width - 1),
                            std::clamp(wanted.y, 0, image.view.size.height - 1));
    const int source = nearest.y * image.view.size.width + nearest.x;
    pair.picture[index] = cv::Vec4b(crop + source * Exposure::channel_count);
    std::copy_n(&image.pixels[source * MeshImage::channel_count], MeshImage::channel_count,
                &pair.view[index * MeshImage::channel_count]);
  }
  for (const MeshImage::Cell& cell : image.cells) {
    const cv::Point index = cell.index - first_cell;
    if (cv::Rect(0, 0, FlowPair::grid_side, FlowPair::grid_side).contains(index))
      pair.cells[index.y * FlowPair::grid_side + index.x] = {cell.cover, trial.visible, {}, {}};
  }
  pair.is_match = trial.verdict == Trial::Verdict::right ? FlowPair::right_without_flow : 0;
}

}  // namespace tangible
