#include "common/frame.hpp"

#include "output/region_mirror.hpp"

namespace tangible {

Results& StreamOrigin::adopt(GstBuffer* buffer, const GstVideoInfo& info) {
  Results& results = writable_results(buffer, visible_part(info, buffer).size());
  if (results.find<Analysis>() != nullptr) return results;

  const GstClockTime timestamp = GST_BUFFER_PTS(buffer);
  double step = info.fps_n > 0 ? static_cast<double>(info.fps_d) / info.fps_n : 1.0 / 30;
  if (GST_CLOCK_TIME_IS_VALID(timestamp) && GST_CLOCK_TIME_IS_VALID(last_timestamp_) &&
      timestamp != last_timestamp_) {
    step = std::abs(static_cast<double>(GST_CLOCK_DIFF(last_timestamp_, timestamp))) / GST_SECOND;
  }
  last_timestamp_ = timestamp;
  time_ += step;

  const cv::Size size = WorkingImage::size_for(describe_picture(info, buffer));
  results.attach(Analysis{size, time_, static_cast<float>(step)});
  results.attach(feedback_);
  return results;
}

std::shared_ptr<WorkingImage> StreamOrigin::read(const FrameView& pixels, cv::Size size) {
  std::shared_ptr<WorkingImage> image = images_.take();
  reader_.read(pixels, size, *image);
  return image;
}

void StreamOrigin::reset() {
  last_timestamp_ = GST_CLOCK_TIME_NONE;
  feedback_ = std::make_shared<Feedback>();
}

const FrameView& Frame::pixels() {
  if (!pixels_) pixels_.emplace(*info_, buffer_, GST_MAP_READ);
  return pixels_->view();
}

std::vector<Region> Frame::foreign_regions() const {
  const Rescale to_analysis(visible_part(*info_, buffer_).size(), analysis().size);
  std::vector<Region> regions = foreign_regions_on(buffer_, *results_);
  for (Region& region : regions) region.box = to_analysis(region.box) & bounds_of(analysis().size);
  std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
  return regions;
}

const WorkingImage& Frame::image() {
  if (results_->find<WorkingImage>() == nullptr)
    results_->attach(origin_->read(pixels(), analysis().size));
  return *results_->find<WorkingImage>();
}

}  // namespace tangible
