#include "objects/pose/aligner.hpp"

namespace tangible {
namespace {

constexpr int border = 8;
constexpr float unseen_tilt = 0.7F;
constexpr float stale_degrees = 3;
/// How much less likely than a free pose one on the table may be, in nats.
constexpr float contact_tolerance = 25;
/// The same where a hand may be lifting it, or the table is known from one object alone.
constexpr float doubtful_contact_tolerance = 3;
constexpr float uncovered_share = 0.9F;

/// In the edge model's steps.
constexpr int fine_reach = 2;
constexpr float edge_deviation = 0.4F;
constexpr float edge_independence = 0.15F;
constexpr float least_quality = 0.15F;
constexpr float inlier_memory = 0.999F;
constexpr float contact_leniency = 2;
constexpr float least_radius = 4;  ///< in the frame's pixels
constexpr float nearest_in_radii = 1.3F;

constexpr float work_per_drawn_pixel = 6e-5F;
constexpr float work_per_outline = 0.5F;
constexpr float work_per_triangle = 2e-5F;
constexpr float work_per_compared_pixel = 4e-5F;

bool can_be_drawn(const Shape& shape, const Pose& pose, const Camera& camera) {
  const Vector3 middle = pose * shape.middle;
  return middle.z() > nearest_in_radii * shape.radius &&
         shape.radius * camera.pixels_per_metre(middle) > least_radius;
}

/// The network sees only a part of a tilt, as that moves the pixels little. This adds the rest,
/// about the surface's middle so that nothing else moves.
PoseEstimate overtilted(const Pose& start, PoseEstimate solved,
                        std::span<const Correspondence> matches) {
  if (matches.empty()) return solved;
  Vector3 pivot = Vector3::Zero();
  for (const Correspondence& match : matches)
    pivot += match.point / static_cast<float>(matches.size());
  const Vector3 sight = (start * pivot).normalized();
  const Vector3 turn = twist_between(start, solved.pose, pivot).head<3>();
  solved.pose = moved_by(twist_of((turn - sight * sight.dot(turn)) * unseen_tilt, Vector3::Zero()),
                         solved.pose, pivot);
  return solved;
}

}  // namespace

Pose pose_from(const Hypothesis& hypothesis, const KnownObject& object, const Camera& camera,
               cv::Size analysis) {
  const Rescale to_frame(analysis, camera.size);
  const Vector3 ray = camera.ray_through(to_frame(hypothesis.middle));
  // Away from the axis a lens stretches or shrinks the picture.
  const Eigen::Matrix<float, 2, 3> slopes = camera.slopes_at(ray);
  const float rows_per_radian =
      std::sqrt(slopes.row(0).cross(slopes.row(1)).norm() * camera.focal.y / camera.focal.x);
  const float distance = rows_per_radian / (hypothesis.pixels_per_metre * to_frame.down);
  const Matrix3 rotation = looking_along(ray) * hypothesis.rotation;
  return pose_of(rotation, ray * distance - rotation * object.shape.middle);
}

PoseEstimate rough_prior(const KnownObject& object, const Pose& pose) {
  const Shape& shape = object.shape;
  return PoseEstimate::around(pose, shape.middle, 25 * degree, shape.radius,
                              0.2F * (pose * shape.middle).norm());
}

float Rendering::pixels_between(const Pose& a, const Pose& b) const {
  const MeshImage& image = drawn.image;
  float squares = 0;
  for (const MeshImage::Cell& cell : image.cells)
    squares += (a * cell.point).normalized().cross((b * cell.point).normalized()).squaredNorm();
  return image.view.focal * std::sqrt(squares / std::max<std::size_t>(image.cells.size(), 1));
}

void Aligner::refresh(const KnownObject& object, const Pose& pose, float span,
                      Rendering& rendering) {
  const Shape& shape = object.shape;
  MeshImage& image = rendering.drawn.image;
  if (rendering.span == span) {
    const Vector3 drawn = viewpoint_of(image.view.mesh_to_view, shape.middle);
    const Vector3 wanted = viewpoint_of(pose, shape.middle);
    // A change of distance changes only the perspective.
    const float parallax = shape.radius * std::abs(1 / drawn.norm() - 1 / wanted.norm());
    if (angle_between(drawn, wanted) + parallax < stale_degrees * degree) return;
  }
  if (rendering.breadth == 0)
    rendering.breadth = visible_breadth(object.mesh, shape, pose, rasteriser_);
  const float pixels_per_metre = span / rendering.breadth;
  surface_.draw(
      object.mesh,
      MeshImage::framing(shape, pose, pixels_per_metre, border).finer(MeshImage::oversampling));
  if (rendering.keyframe) rendering.keyframe->paint(surface_, object.mesh.has_colours());
  image.reduce(surface_, rendering.keyframe || object.mesh.has_colours());
  comparer_.prepare(rendering.drawn);
  rendering.span = span;
  rendering.breadth = std::max(std::sqrt(image.area) / pixels_per_metre, least_breadth(shape));
  work_ += work_per_drawn_pixel * image.view.size.area() +
           work_per_triangle * object.mesh.triangles.size();
}

Fit Aligner::step(const KnownObject& object, const Fit& start, const PoseEstimate& prior,
                  float span, Rendering& rendering) {
  matches_.clear();
  const Shape& shape = object.shape;
  const Pose& pose = start.estimate.pose;
  if (!can_be_drawn(shape, pose, comparer_.camera())) return {start.estimate};
  refresh(object, pose, span, rendering);
  const MeshView& view = rendering.drawn.image.view;
  const Comparison& comparison = comparer_.compare(rendering.drawn, shape.middle, pose);
  work_ += work_per_compared_pixel * view.size.area();
  matches_ = comparison.matches;
  Fit fit{.estimate = overtilted(pose, solver(object).solve(pose, prior), matches_),
          .contact = start.contact,
          .vote = comparison.vote,
          .in_view = comparison.in_view,
          .visible = comparison.visible,
          .least_seen = comparison.least_seen};
  fit.step = rendering.pixels_between(pose, fit.estimate.pose);
  return fit;
}

Fit Aligner::polish(const KnownObject& object, const Fit& start, const PoseEstimate& prior,
                    int reach, bool compared, Outline& outline) {
  const Camera& camera = comparer_.camera();
  const FrameView& frame = comparer_.frame();
  const std::size_t kept = compared ? comparer_.last().matches.size() : 0;
  Fit fit = start;
  Pose& pose = fit.estimate.pose;
  fit.inlier_ratio = 0;
  if (!can_be_drawn(object.shape, pose, camera)) return fit;
  if (!outline.edges.suits(object.shape, pose)) {
    extractor_.extract(object, pose, camera, comparer_.exposure().grey, outline.edges);
    work_ += work_per_outline + work_per_triangle * object.mesh.triangles.size();
  }
  if (compared &&
      (outline.best_inlier_ratio == 0 || start.visible > uncovered_share * start.in_view))
    outline.tint = edge_search_.tint_of(frame, camera, outline.edges, pose, outline.tint);
  fit_edges(object, outline, prior, reach, kept, fit);
  fit.free_pose = pose;
  const bool may_be_held = fit.inlier_ratio < uncovered_share * outline.best_inlier_ratio;
  const std::optional<Contact> contact =
      table_ ? contact_near(*table_, object, pose, fit.contact, contact_leniency) : std::nullopt;
  fit.contact.reset();
  if (contact) {
    const bool doubtful = may_be_held || table_->object_kinds < 2;
    const PoseSolver fitter = solver(object);
    const Pose lying = fitter.solve(pose, prior, contact).pose;
    if (fitter.cost(lying) <
        fitter.cost(pose) + (doubtful ? doubtful_contact_tolerance : contact_tolerance)) {
      fit.contact = contact;
      pose = lying;
    }
  }
  outline.best_inlier_ratio = std::max(fit.inlier_ratio, inlier_memory * outline.best_inlier_ratio);
  return fit;
}

void Aligner::fit_edges(const KnownObject& object, const Outline& outline,
                        const PoseEstimate& prior, int reach, std::size_t kept, Fit& fit) {
  const Camera& camera = comparer_.camera();
  const Pose& pose = fit.estimate.pose;
  fit.inlier_ratio = fit.edge_quality = 0;
  for (;; reach = std::max(fine_reach, reach / 2)) {
    const EdgeMatches& found =
        edge_search_.search(comparer_.frame(), camera, outline.edges, pose, outline.tint, reach);
    const float precision = fine_reach / (edge_deviation * found.step * reach);
    matches_.resize(kept);
    for (const EdgeMatch& match : found.list) {
      if (match.quality < least_quality) continue;
      const Point across = match.normal * precision;
      matches_.push_back({match.point, match.place, Eigen::Matrix2f({{across.x, across.y}, {0, 0}}),
                          edge_independence * match.quality});
    }
    fit.estimate = solver(object).solve(pose, prior);
    if (reach > fine_reach) continue;
    for (const EdgeMatch& match : found.list) {
      const float error = match.normal.dot(camera.project(pose * match.point) - match.place);
      if (std::abs(error) >= found.step) continue;
      fit.edge_quality += match.quality / found.list.size();
      if (match.quality >= least_quality) fit.inlier_ratio += 1.0F / outline.edges.edges.size();
    }
    break;
  }
}

Evidence Aligner::weigh(const KnownObject& object, const Pose& start, const Fit& fit,
                        const Rendering& rendering) {
  const MeshImage& image = rendering.drawn.image;
  const Vector3 middle = start * object.shape.middle;
  float weight = 1e-6F;
  float precision = 0;
  for (const Correspondence& match : matches_) {
    weight += match.weight;
    precision += match.weight * std::log(std::abs(match.whitening.determinant())) / 2;
  }
  const float log_zoom =
      std::log(image.view.focal / middle.norm() / comparer_.camera().pixels_per_metre(middle));
  work_ += work_per_compared_pixel * image.view.size.area();
  return {{fit.vote, comparer_.search_evidence(rendering.drawn, object.shape.middle, start),
           fit.visible,
           std::log(image.area * fit.in_view / (rendering.span * rendering.span) + 1e-3F),
           std::log(solver(object).cost(fit.free_pose) / weight + 0.01F),
           precision / weight - log_zoom, log_zoom, std::log(fit.step + 0.1F),
           object.mesh.has_colours() ? 1.0F : 0.0F, comparer_.exposure().grey ? 1.0F : 0.0F, 0, 0}};
}

}  // namespace tangible
