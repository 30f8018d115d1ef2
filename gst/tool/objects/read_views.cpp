#include "tool/objects/read_views.hpp"

#include <gst/app/gstappsink.h>
#include <gst/video/video.h>

#include <iostream>
#include <memory>

#include "common/video_pixels.hpp"
#include "core/file_error.hpp"
#include "image/working_image.hpp"
#include "tool/progress_bar.hpp"
#include "train/augment.hpp"

namespace tangible {
namespace {

constexpr int longest_silence_seconds = 30;

/// Decodes a video to RGB frames no larger than a ViewCollector takes.
class Decoder {
 public:
  Decoder(const std::string& input, const CameraMode& mode) : input_(input), source_(input, mode) {
    pipeline_.reset(gst_pipeline_new(nullptr));
    gst_bin_add(GST_BIN(pipeline_.get()), source_.bin());
    const auto add = [&](const char* factory) {
      GstElement* element = make_element(factory);
      gst_bin_add(GST_BIN(pipeline_.get()), element);
      return element;
    };
    GstElement* adapter = add("videoconvert");
    GstElement* flip = add("videoflip");
    gst_util_set_object_arg(G_OBJECT(flip), "video-direction", "auto");
    scaler_ = add("videoscale");
    GstElement* converter = add("videoconvert");
    sink_ = add("appsink");
    g_autoptr(GstCaps) caps = gst_caps_from_string(
        cv::format("video/x-raw,format=RGB,pixel-aspect-ratio=1/1,width=[1,%d],height=[1,%d]",
                   ViewCollector::max_side, ViewCollector::max_side)
            .c_str());
    g_object_set(sink_, "caps", caps, "sync", FALSE, "max-buffers", 2U, nullptr);
    gst_util_set_object_arg(G_OBJECT(scaler_), "method", "bilinear2");  // the default aliases
    gst_element_link_many(source_.bin(), adapter, flip, scaler_, converter, sink_, nullptr);
    is_live_ =
        gst_element_set_state(pipeline_.get(), GST_STATE_PAUSED) == GST_STATE_CHANGE_NO_PREROLL;
    gst_element_set_state(pipeline_.get(), GST_STATE_PLAYING);
  }

  /// Null at the end.
  GstSample* next() {
    g_autoptr(GstBus) bus = gst_element_get_bus(pipeline_.get());
    for (int waits = 0; waits < 10 * longest_silence_seconds; ++waits) {
      while (g_autoptr(GstMessage) message = gst_bus_pop(bus)) {
        if (message->type == GST_MESSAGE_ERROR) throw FileError(input_, message_text(message));
        if (message->type == GST_MESSAGE_WARNING) source_.note(message);
        if (message->type == GST_MESSAGE_INFO) tell(message_text(message));
      }
      if (GstSample* sample = gst_app_sink_try_pull_sample(GST_APP_SINK(sink_), GST_SECOND / 10))
        return sample;
      if (gst_app_sink_is_eos(GST_APP_SINK(sink_)) && !gst_bus_have_pending(bus)) {
        if (const auto damage = source_.damage()) tell(*damage + ". What could be read is used");
        return nullptr;
      }
    }
    throw FileError(input_, "no frames arrive");
  }

  [[nodiscard]] bool is_live() const { return is_live_; }
  /// 0 if it is not known.
  [[nodiscard]] double seconds() const {
    gint64 duration = 0;
    gst_element_query_duration(pipeline_.get(), GST_FORMAT_TIME, &duration);
    return std::max(0.0, static_cast<double>(duration) / GST_SECOND);
  }
  /// Before scaling. Known once a frame has come.
  [[nodiscard]] GstVideoInfo own_format() const {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(scaler_, "sink");
    return format_at(pad);
  }
  /// As it was before any conversion.
  [[nodiscard]] Transfer transfer() const {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(source_.converter(), "sink");
    return transfer_of(format_at(pad));
  }

 private:
  static GstVideoInfo format_at(GstPad* pad) {
    g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
    GstVideoInfo info{};
    if (caps != nullptr) gst_video_info_from_caps(&info, caps);
    return info;
  }

  static void stop(GstElement* pipeline) {
    gst_element_set_state(pipeline, GST_STATE_NULL);
    gst_object_unref(pipeline);
  }

  void tell(const std::string& news) const {
    std::cerr << "tangible: " << input_ << ": " << news << '\n';
  }

  std::string input_;
  VideoSource source_;
  std::unique_ptr<GstElement, decltype(&stop)> pipeline_{nullptr, stop};
  GstElement* scaler_;
  GstElement* sink_;
  bool is_live_;
};

void collect(GstSample* sample, double time, Transfer transfer, ViewCollector& collector) {
  GstVideoInfo info;
  GstVideoFrame frame;
  if (!gst_video_info_from_caps(&info, gst_sample_get_caps(sample)) ||
      !gst_video_frame_map(&frame, &info, gst_sample_get_buffer(sample), GST_MAP_READ))
    throw FootageError("a frame cannot be read");
  const std::unique_ptr<GstVideoFrame, decltype(&gst_video_frame_unmap)> mapped(
      &frame, gst_video_frame_unmap);
  const cv::Mat rgb(info.height, info.width, CV_8UC3, frame.data[0], frame.info.stride[0]);
  if (transfer == Transfer::standard) return collector.add(rgb, time);
  FrameView view = view_of_rgb(rgb);
  view.transfer = transfer;
  ColourPlanes planes;
  FrameReader().read(view, rgb.size(), planes);
  cv::Mat toned;
  cv::merge(std::array<cv::Mat, 3>{planes.rgb[0].mat(), planes.rgb[1].mat(), planes.rgb[2].mat()},
            toned);
  collector.add(toned, time);
}

}  // namespace

Footage read_views(const std::string& input, const CameraMode& mode, double live_seconds) {
  constexpr double usual_period = 1.0 / 30;
  constexpr const char* step = "Looking for the sheet";
  Decoder decoder(input, mode);
  ViewCollector collector;
  ProgressBar progress;
  Footage footage;
  double length = 0;
  double time = 0;
  GstClockTime last = GST_CLOCK_TIME_NONE;
  while (!decoder.is_live() || time < live_seconds) {
    g_autoptr(GstSample) sample = decoder.next();
    if (sample == nullptr) break;
    const GstClockTime stamp = GST_BUFFER_PTS(gst_sample_get_buffer(sample));
    if (footage.size.empty()) {
      const GstVideoInfo own = decoder.own_format();
      footage = {{}, {own.width, own.height}, static_cast<double>(own.par_n) / own.par_d};
      length = decoder.is_live() ? live_seconds : decoder.seconds();
    } else {
      time += GST_CLOCK_TIME_IS_VALID(stamp) && stamp > last
                  ? static_cast<double>(stamp - last) / GST_SECOND
                  : usual_period;
    }
    last = stamp;
    collect(sample, time, decoder.transfer(), collector);
    progress(step, length > 0 ? std::min(0.99, time / length) : 0);
  }
  progress(step, 1);
  footage.views = collector.finish();
  return footage;
}

}  // namespace tangible
