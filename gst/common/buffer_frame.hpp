#pragma once

#include "chain/frame.hpp"
#include "common/results_meta.hpp"
#include "common/video_pixels.hpp"

namespace tangible {

/// A writable buffer, as a stage sees it. Its pixels are mapped when they are first asked for.
class BufferFrame : public Frame {
 public:
  BufferFrame(GstBuffer* buffer, const GstVideoInfo& info, StreamOrigin& origin,
              const Orientation& orientation = {})
      : Frame(writable_results(buffer, visible_part(info, buffer).size()), origin),
        buffer_(buffer),
        info_(&info) {
    if (results().find<Analysis>() != nullptr) return;
    const GstClockTime timestamp = GST_BUFFER_PTS(buffer);
    origin.adopt(
        pixels_.emplace(info, buffer, GST_MAP_READ, orientation).view(),
        GST_CLOCK_TIME_IS_VALID(timestamp)
            ? std::optional(static_cast<double>(timestamp) / GST_SECOND)
            : std::nullopt,
        info.fps_n > 0 ? static_cast<double>(info.fps_d) / info.fps_n : SceneClock::assumed_step,
        results());
  }

  const FrameView& pixels() final {
    if (!pixels_) pixels_.emplace(*info_, buffer_, GST_MAP_READ, analysis().orientation);
    return pixels_->view();
  }

 protected:
  [[nodiscard]] GstBuffer* buffer() const { return buffer_; }
  [[nodiscard]] cv::Size stored_size() const { return visible_part(*info_, buffer_).size(); }

 private:
  GstBuffer* buffer_;
  const GstVideoInfo* info_;
  std::optional<VideoPixels> pixels_;
};

}  // namespace tangible
