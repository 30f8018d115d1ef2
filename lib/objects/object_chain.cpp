#include "objects/object_chain.hpp"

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
  const cv::Size size = frame.size();
  const Camera camera = camera_ ? camera_->for_video(size, 1, camera_file_) : Camera::assumed(size);
  const WorkingImage* read = results.find<WorkingImage>();
  const auto image = [&]() -> const WorkingImage& {
    if (read == nullptr) reader_.read(frame, analysis.size, image_);
    return *(read = read != nullptr ? read : &image_);
  };
  const auto change = segmenter_.segment(frame, analysis.size, analysis.step, {});
  const ObjectCandidates candidates = finder_.find(
      {&frame, image, analysis.size, analysis.time, change.get(), last_ ? &*last_ : nullptr}, {});
  ObjectTracker::Answer answer = tracker_.update(
      {&frame, &camera, analysis.size, analysis.time, change.get(), &candidates}, {});
  last_ = std::move(answer.feedback);
  results.attach(std::move(answer.objects));
}

void ObjectChain::reset() {
  segmenter_ = {};
  finder_.reset();
  tracker_.reset();
  last_.reset();
}

}  // namespace tangible
