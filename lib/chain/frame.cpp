#include "chain/frame.hpp"

#include <utility>

namespace tangible {

void StreamOrigin::adopt(const FrameView& pixels, std::optional<double> timestamp,
                         double usual_step, Results& results) {
  const Analysis analysis = clock_.tick(pixels, timestamp, usual_step);
  if (std::exchange(scene_, analysis.scene) != analysis.scene)
    feedback_ = std::make_shared<Feedback>();
  results.attach(analysis);
  results.attach(feedback_);
}

std::shared_ptr<WorkingImage> StreamOrigin::read(const FrameView& pixels, cv::Size size) {
  std::shared_ptr<WorkingImage> image = images_.take();
  reader_.read(pixels, size, *image);
  return image;
}

const WorkingImage& Frame::image() {
  if (results_->find<WorkingImage>() == nullptr)
    results_->attach(origin_->read(pixels(), analysis().size));
  return *results_->find<WorkingImage>();
}

}  // namespace tangible
