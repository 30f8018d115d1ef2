#pragma once

#include <gst/video/video.h>

#include "image/frame_view.hpp"

namespace tangible {

/// Every raw format that the elements take without conversion.
GstCaps* supported_video_caps();

/// The part of the buffer that its crop tag leaves, or all of it.
cv::Rect visible_part(const GstVideoInfo& info, GstBuffer* buffer);

inline Transfer transfer_of(const GstVideoInfo& info) {
  if (info.colorimetry.transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67) return Transfer::hlg;
  return info.colorimetry.transfer == GST_VIDEO_TRANSFER_SMPTE2084 ? Transfer::pq
                                                                   : Transfer::standard;
}

/// A buffer's pixels, mapped where they lie for as long as this lives.
class VideoPixels {
 public:
  VideoPixels(const GstVideoInfo& info, GstBuffer* buffer, GstMapFlags access,
              const Orientation& orientation = {});
  VideoPixels(const VideoPixels&) = delete;
  VideoPixels& operator=(const VideoPixels&) = delete;
  ~VideoPixels() { gst_video_frame_unmap(&frame_); }

  [[nodiscard]] const FrameView& view() const { return view_; }

 private:
  GstVideoFrame frame_{};
  FrameView view_;
};

}  // namespace tangible
