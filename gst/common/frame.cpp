#include "common/frame.hpp"

#include <utility>

#include "output/region_mirror.hpp"

namespace tangible {

void StreamOrigin::adopt(const FrameView& pixels, GstClockTime timestamp, const GstVideoInfo& info,
                         Results& results) {
  const Analysis analysis =
      clock_.tick(pixels,
                  GST_CLOCK_TIME_IS_VALID(timestamp)
                      ? std::optional(static_cast<double>(timestamp) / GST_SECOND)
                      : std::nullopt,
                  info.fps_n > 0 ? static_cast<double>(info.fps_d) / info.fps_n : 1.0 / 30);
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

Frame::Frame(GstBuffer* buffer, const GstVideoInfo& info, StreamOrigin& origin,
             const Orientation& orientation)
    : buffer_(buffer),
      info_(&info),
      origin_(&origin),
      results_(&writable_results(buffer, visible_part(info, buffer).size())),
      orientation_(orientation) {
  if (const auto* known = results_->find<Analysis>()) {
    orientation_ = known->orientation;
  } else {
    origin.adopt(pixels(), GST_BUFFER_PTS(buffer), info, *results_);
  }
}

const FrameView& Frame::pixels() {
  if (!pixels_) pixels_.emplace(*info_, buffer_, GST_MAP_READ, orientation_);
  return pixels_->view();
}

std::vector<Region> Frame::foreign_regions() const {
  const cv::Size stored = visible_part(*info_, buffer_).size();
  const Rescale to_analysis(orientation_.turn(stored), analysis().size);
  std::vector<Region> regions = foreign_regions_on(buffer_, *results_);
  for (Region& region : regions)
    region.box = to_analysis(orientation_.turn(region.box, stored)) & bounds_of(analysis().size);
  std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
  return regions;
}

const WorkingImage& Frame::image() {
  if (results_->find<WorkingImage>() == nullptr)
    results_->attach(origin_->read(pixels(), analysis().size));
  return *results_->find<WorkingImage>();
}

}  // namespace tangible
