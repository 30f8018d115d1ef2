#include "common/video_pixels.hpp"

#include <opencv2/core.hpp>

#include "common/element.hpp"

namespace tangible {
namespace {

cv::Matx34f colour_transform(const GstVideoInfo& info) {
  if (GST_VIDEO_INFO_IS_GRAY(&info)) return grey_to_rgb();
  const bool limited = info.colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235;
  if (GST_VIDEO_INFO_IS_RGB(&info)) return limited ? limited_rgb_to_rgb() : cv::Matx34f::eye();
  double kr = 0;
  double kb = 0;
  if (!gst_video_color_matrix_get_Kr_Kb(info.colorimetry.matrix, &kr, &kb)) {
    gst_video_color_matrix_get_Kr_Kb(GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);
  }
  const int unit = 1 << (info.finfo->depth[0] + info.finfo->shift[0] - 8);
  return yuv_to_rgb(kr, kb, info.colorimetry.range == GST_VIDEO_COLOR_RANGE_0_255, unit);
}

FrameView describe_picture(const GstVideoInfo& info, GstBuffer* buffer,
                           const Orientation& orientation) {
  FrameView view;
  view.visible = visible_part(info, buffer);
  if (view.visible.empty()) throw PipelineError("a frame is cropped to nothing");
  if (info.par_n > 0) view.pixel_aspect = static_cast<double>(info.par_n) / info.par_d;
  if (orientation.transposed) view.pixel_aspect = 1 / view.pixel_aspect;
  view.orientation = orientation;
  view.transfer = transfer_of(info);
  view.sample_bytes = info.finfo->depth[0] > 8 ? 2 : 1;
  view.component_count = GST_VIDEO_INFO_IS_GRAY(&info) ? 1 : 3;
  view.to_rgb = colour_transform(info);
  return view;
}

}  // namespace

GstCaps* supported_video_caps() {
  return gst_caps_from_string(GST_VIDEO_CAPS_MAKE(
      "{ I420, YV12, NV12, NV21, YUY2, UYVY, Y42B, Y444, RGB, BGR, RGBx, BGRx, xRGB, xBGR, RGBA, "
      "BGRA, ARGB, ABGR, GBR, A420, NV16, NV24, I420_10LE, P010_10LE, I422_10LE, Y444_10LE, "
      "A422_10LE, A444_10LE, I420_12LE, I422_12LE, Y444_12LE, GRAY8 }"));
}

cv::Rect visible_part(const GstVideoInfo& info, GstBuffer* buffer) {
  const GstVideoCropMeta* crop = gst_buffer_get_video_crop_meta(buffer);
  if (crop == nullptr) return {0, 0, info.width, info.height};
  return cv::Rect_<guint>(crop->x, crop->y, crop->width, crop->height);
}

VideoPixels::VideoPixels(const GstVideoInfo& info, GstBuffer* buffer, GstMapFlags access,
                         const Orientation& orientation)
    : view_(describe_picture(info, buffer, orientation)) {
  // Without NO_REF the mapping's own reference would make the buffer read-only for new metadata.
  const auto flags =
      static_cast<GstMapFlags>(access | static_cast<int>(GST_VIDEO_FRAME_MAP_FLAG_NO_REF));
  if (!gst_video_frame_map(&frame_, &info, buffer, flags))
    throw PipelineError("a buffer does not hold the frame that its caps describe");
  if ((view_.visible & cv::Rect(0, 0, frame_.info.width, frame_.info.height)) != view_.visible) {
    gst_video_frame_unmap(&frame_);
    throw PipelineError("a frame's crop lies outside the frame");
  }
  const GstVideoFormatInfo& format = *info.finfo;
  for (int index = 0; index < view_.component_count; ++index) {
    const guint plane = format.plane[index];
    view_.components[index] = {
        .plane = static_cast<const std::uint8_t*>(frame_.data[plane]),
        .stride = frame_.info.stride[plane],
        // GStreamer 1.22 gives P010's V an offset of one byte, not two.
        .offset = cv::divUp(static_cast<int>(format.poffset[index]), view_.sample_bytes),
        .step = format.pixel_stride[index] / view_.sample_bytes,
        .subsampling = {1 << format.w_sub[index], 1 << format.h_sub[index]}};
  }
}

}  // namespace tangible
