#include "objects/synth/trials.hpp"

#include "objects/search/view_search.hpp"
#include "objects/synth/footage.hpp"
#include "objects/synth/random_mesh.hpp"
#include "train/augment.hpp"

namespace tangible {
namespace {

constexpr std::size_t enrolled_count = 8;
constexpr std::size_t shown_count = 4;
constexpr int picture_count = 30;
constexpr float least_visible = 0.35F;
constexpr float least_reported_vote = -4;
constexpr int tried_per_object = 8;

KnownObject random_object(const Props& props, Random& random) {
  KnownObject object;
  object.mesh =
      random_mesh(props.photos(), Random(random.below(INT_MAX)), Random(random.below(INT_MAX)));
  if (random.chance(0.2F)) {
    object.mesh.textures.clear();
    for (Mesh::Vertex& vertex : object.mesh.vertices) vertex = {vertex.place, {180, 180, 180}, {}};
  }
  object.shape = Shape::of(object.mesh);
  object.enrol();
  return object;
}

/// A wrong pose that looks just like the right one is no mistake of the judge's.
Trial::Verdict verdict_on(const ScoredPose& scored, const Pose& truth) {
  const KnownObject& object = *scored.object;
  const Pose& pose = scored.fit.estimate.pose;
  const Vector3 found = pose * object.shape.middle;
  const Vector3 wanted = truth * object.shape.middle;
  const float error =
      std::max({turn_of(pose.linear() * truth.linear().transpose()).norm() / (15 * degree),
                angle_between(found, wanted) * wanted.norm() / (0.3F * object.shape.radius),
                std::abs(found.norm() / wanted.norm() - 1) / 0.1F});
  if (error < 1) return Trial::Verdict::right;
  if (error < 1.7F) return Trial::Verdict::unclear;
  if ((found - wanted).norm() > 2 * object.shape.radius) return Trial::Verdict::absent;
  const MeshImage& image = scored.rendering.drawn.image;
  MeshView view = image.view;
  view.mesh_to_view = view.mesh_to_view * pose.inverse() * truth;
  SurfaceMap surface;
  MeshImage true_image;
  true_image.draw(object.mesh, view, object.mesh.has_colours(), surface);
  return image.share_unlike(true_image) < 0.15F ? Trial::Verdict::unclear
                                                : Trial::Verdict::misplaced;
}

}  // namespace

void run_trials(const Props& props, Random random,
                const std::function<void(const Trial&)>& report) {
  std::vector<KnownObject> objects;
  while (objects.size() < enrolled_count) objects.push_back(random_object(props, random));
  ViewSearch search(objects);
  Aligner aligner;
  for (int picture = 0; picture < picture_count; ++picture) {
    const std::size_t first = random.below(enrolled_count - shown_count + 1);
    const Footage footage(props, std::span(objects).subspan(first, shown_count),
                          {.size = {384, 288},
                           .least_span = 0.1F,
                           .greatest_span = 0.32F,
                           .clutter = random.below(30),
                           .cover_chance = 0.5F},
                          Random(random.below(INT_MAX)));
    const Footage::Shot shot = footage.render(random.uniform(0, 2));
    const FrameView frame = view_of_rgb(shot.rgb);
    WorkingImage image;
    FrameReader().read(frame, image);
    search.reset();
    aligner.look_at(frame, footage.camera());
    std::array<int, enrolled_count> tried{};
    std::array<bool, enrolled_count> found{};
    for (const Hypothesis& hypothesis :
         search.search({&frame, [&]() -> const WorkingImage& { return image; }, image.size(), 0,
                        nullptr, nullptr},
                       0.085F, SearchPlan::Scope::whole)) {
      if (tried[hypothesis.object]++ >= tried_per_object) continue;
      const KnownObject& object = objects[hypothesis.object];
      const ScoredPose scored =
          acquire(object, pose_from(hypothesis, object, footage.camera(), image.size()),
                  {.breadth = hypothesis.breadth}, aligner);
      if (scored.fit.vote < least_reported_vote) continue;
      Trial trial{&scored, &aligner, Trial::Verdict::absent, scored.fit.estimate.pose, 1};
      if (const std::size_t index = hypothesis.object - first; index < shown_count) {
        trial.truth =
            object.symmetry.nearest_equal(shot.truths[index].mesh_to_camera, trial.truth.linear());
        trial.visible = shot.truths[index].visible;
        trial.verdict = verdict_on(scored, trial.truth);
        if (trial.verdict == Trial::Verdict::right && trial.visible < least_visible)
          trial.verdict = Trial::Verdict::unclear;
      }
      if (trial.verdict == Trial::Verdict::right) {
        if (!std::isfinite(scored.log_odds)) continue;
        if (std::exchange(found[hypothesis.object], true)) continue;
      }
      report(trial);
    }
  }
}

}  // namespace tangible
