#include "api/object_chain.hpp"

#include "core/file_error.hpp"

namespace tangible {

ObjectChain::ObjectChain(const std::filesystem::path& model_file, std::filesystem::path camera_file)
    : model_(std::make_shared<ObjectModel>(ObjectModel::load(model_file))),
      camera_file_(std::move(camera_file)),
      finder_(model_),
      tracker_(model_) {
  if (!camera_file_.empty()) camera_ = Camera::load(camera_file_);
}

void ObjectChain::track(const FrameView& frame, Results& results) {
  const Analysis analysis = *results.find<Analysis>();
  const Camera camera = camera_for(frame.visible.size());
  const WorkingImage* read = results.find<WorkingImage>();
  const auto image = [&]() -> const WorkingImage& {
    if (read == nullptr) reader_.read(frame, analysis.size, image_);
    return *(read = read != nullptr ? read : &image_);
  };
  const auto change = segmenter_.segment(frame, analysis.size, analysis.step, {});
  const ObjectCandidates candidates = finder_.find(
      {&frame, image, analysis.size, analysis.time, change.get(), last_ ? &*last_ : nullptr}, {});
  ObjectTracker::Answer answer = tracker_->update(
      {&frame, &camera, analysis.size, analysis.time, change.get(), &candidates}, {});
  last_ = std::move(answer.feedback);
  results.attach(std::move(answer.objects));
}

void ObjectChain::reset() {
  segmenter_ = {};
  finder_.reset();
  const int next_id = tracker_->next_id();
  tracker_.emplace(model_, next_id);
  last_.reset();
}

Camera ObjectChain::camera_for(cv::Size size) const {
  if (!camera_) return Camera::assumed(size);
  if (std::abs(size.aspectRatio() / camera_->size.aspectRatio() - 1) >= 0.01) {
    throw FileError(camera_file_,
                    cv::format("is for %dx%d, and the image's %dx%d is not that scaled",
                               camera_->size.width, camera_->size.height, size.width, size.height));
  }
  return camera_->scaled_to(size);
}

}  // namespace tangible
