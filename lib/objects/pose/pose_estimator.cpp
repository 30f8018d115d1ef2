#include "objects/pose/pose_estimator.hpp"

#include "core/log.hpp"
#include "objects/pose/mesh_tracker.hpp"
#include "objects/pose/network_tracker.hpp"

namespace tangible {

PoseEstimator::PoseEstimator(std::shared_ptr<const ObjectModel> model) : model_(std::move(model)) {}

PoseEstimator::~PoseEstimator() = default;

void PoseEstimator::reset() {
  if (by_mesh_ || by_network_) object_log.info("all objects end: there is a new scene");
  by_mesh_.reset();
  by_network_.reset();
}

PoseEstimator::Answer PoseEstimator::update(const TrackerInput& input, const Settings& settings) {
  const bool refine = settings.refine || !model_->is_all_classified();
  if (input.candidates->is_still) reset();
  TrackerOutput output{next_id_};
  if (refine) {
    if (!by_mesh_) by_mesh_ = std::make_unique<MeshTracker>();
    by_mesh_->update(input, settings.use_table, output);
  } else {
    by_mesh_.reset();
  }
  if (model_->classifier) {
    if (!by_network_) by_network_ = std::make_unique<NetworkTracker>(model_);
    by_network_->update(input, !refine, output);
  }
  next_id_ = output.next_id;

  const Camera& camera = *input.camera;
  ObjectFeedback& feedback = output.feedback;
  feedback.time = input.time;
  feedback.refines = refine;
  feedback.picture_shape =
      camera.size.width / camera.focal.x / (camera.size.height / camera.focal.y);
  feedback.all_found =
      feedback.losses.empty() &&
      std::ranges::all_of(model_->objects, [&](const KnownObject& object) {
        return std::ranges::count(output.placed, &object, &PlacedObject::object) > 0;
      });
  std::ranges::sort(output.placed, {}, &PlacedObject::id);
  Objects objects = describe_objects(output.placed, camera, input.analysis, settings.pointer_reach);
  objects.refusals = std::move(output.refusals);
  for (Refusal& refusal : objects.refusals) {
    const cv::Rect box = refusal.box;
    object_log.debug("refused %s at %d,%d %dx%d, of probability %.3f: %s", refusal.label.c_str(),
                     box.x, box.y, box.width, box.height, refusal.probability,
                     Refusal::describe(refusal.reason));
    refusal.box = Rescale(camera.size, input.analysis)(refusal.box);
  }
  return {std::move(objects), std::move(feedback)};
}

}  // namespace tangible
