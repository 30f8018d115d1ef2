#include "objects/synth/training_pairs.hpp"

#include <opencv2/imgproc.hpp>

#include "objects/search/enrolled_views.hpp"

namespace tangible {
namespace {

constexpr float radius = Subject::radius;
constexpr float enrolled_span = EnrolledViews::span;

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

template <class Pair>
void fill(const MeshImage& image, const MeshView& truth, const Subject::Photo& photo, Pair& pair) {
  std::ranges::copy(image.pixels, pair.view.begin());
  std::ranges::transform(photo.rgb, pair.picture.begin(), [&](const cv::Vec3b& colour) {
    return cv::Vec4b(colour[0], colour[1], colour[2], photo.grey ? 255 : 0);
  });
  pair.cells = {};
  for (const MeshImage::Cell& cell : image.cells) {
    const Point seen = truth.project(cell.point);
    const cv::Point pixel(std::clamp(cvFloor(seen.x), 0, photo.hidden.cols - 1),
                          std::clamp(cvFloor(seen.y), 0, photo.hidden.rows - 1));
    pair.cells[cell.index.y * Pair::grid_side + cell.index.x] = {
        cell.cover, 1 - photo.hidden(pixel) / 255.0F, image.view.project(cell.point), seen};
  }
}

/// The mean difference of colour, normal and cover, where either shows the mesh.
float difference(const MeshImage& a, const MeshImage& b) {
  return static_cast<float>(cv::norm(a.pixels, b.pixels, cv::NORM_L1)) /
         (std::max(a.area, 1.0F) * int{MeshImage::channel_count});
}

}  // namespace

void make_pair(Subject& subject, Random& random, DescriptorPair& pair) {
  subject.vary(random);
  const Matrix3 rotation = random_rotation(random);
  MeshImage image;
  const MeshView enrolled = fitted_view(subject.mesh(), pose_of(rotation, {0, 0, 8 * radius}),
                                        enrolled_span, DescriptorPair::view_side);
  MeshView view = enrolled;
  view.middle += Point{random.around_zero(4), random.around_zero(4)};
  subject.draw(view, image, random);

  pair.roll = random.uniform(0, 360 * degree);
  pair.is_match = 1;
  const Vector3 ray = Vector3{random.normal(0.2F), random.normal(0.2F), 1}.normalized();
  const Matrix3 turned = looking_along(ray) * rotation_by(Vector3::UnitZ() * pair.roll) *
                         rotation_by(normal_vector(random, 4.5F * degree)) * rotation;
  const float span = enrolled_span * random.log_uniform(0.86F, 1.16F);
  MeshView truth =
      fitted_view(subject.mesh(), pose_of(turned, ray * radius * random.log_uniform(4, 25)), span,
                  DescriptorPair::picture_side);
  truth.middle += Point{random.around_zero(6), random.around_zero(6)};
  fill(image, truth, subject.photograph(truth, span, random), pair);
}

void make_pair(Subject& subject, Random& random, FlowPair& pair) {
  subject.vary(random);
  const Pose pose = pose_of(random_rotation(random), {0, 0, radius * random.log_uniform(3, 25)});
  const float span = random.chance(0.85F) ? random.log_uniform(28, 52) : random.uniform(52, 70);
  MeshView view = fitted_view(subject.mesh(), pose, span, FlowPair::view_side);
  view.middle += normal_point(random, span > 52 ? 8 : 3);
  MeshImage image;
  subject.draw(view, image, random);

  const bool wrong = random.chance(0.25F);
  const float error = wrong                 ? random.uniform(0.04F, 0.25F)
                      : random.chance(0.5F) ? random.uniform(0.3F, 1)
                                            : random.log_uniform(0.04F, 0.4F);
  const float scaled_error = error * std::min(1.0F, 44 / span);
  MeshView truth = view;
  truth.mesh_to_view.linear() =
      rotation_by(normal_vector(random, 13 * degree * scaled_error)) * pose.linear();
  truth.mesh_to_view.translation() *= std::exp(random.normal(0.09F * scaled_error));
  truth.middle += normal_point(random, 4.5F * error);
  pair.roll = 0;
  pair.is_match = 1;
  if (!wrong) return fill(image, truth, subject.photograph(truth, span, random), pair);

  MeshView shown = truth;
  Matrix3 other = pose.linear();
  if (random.chance(0.4F)) {
    other = random.chance(0.7F) ? other * rotation_by(Vector3::Unit(random.below(3)) * 180 * degree)
                                : Matrix3(rotation_by(normal_vector(random, 1).normalized() *
                                                      random.uniform(30, 90) * degree) *
                                          other);
  } else {
    subject.replace(random);
  }
  const MeshView centred = fitted_view(subject.mesh(), pose, span, FlowPair::view_side);
  shown =
      fitted_view(subject.real(), pose_of(other, pose.translation()), span, FlowPair::view_side);
  shown.middle += truth.middle - centred.middle;
  // What looks the same is no mistake, and where it is nearly the same nothing is taught.
  MeshImage first;
  MeshImage second;
  SurfaceMap surface;
  surface.draw(subject.mesh(), view.finer(MeshImage::oversampling));
  const bool coloured = subject.is_coloured();
  first.reduce(surface, coloured);
  MeshView aligned = shown;
  aligned.middle += view.middle - truth.middle;
  surface.draw(subject.real(), aligned.finer(MeshImage::oversampling));
  second.reduce(surface, coloured);
  pair.is_match = difference(first, second) > 12 ? 0 : NAN;
  fill(image, truth, subject.photograph(shown, span, random), pair);
}

void make_pair(const Trial& trial, FlowPair& pair) {
  constexpr int side = FlowPair::view_side;
  const MeshImage& image = trial.scored->rendering.drawn.image;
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
