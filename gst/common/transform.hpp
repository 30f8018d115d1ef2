#pragma once

#include <gst/base/gstbasetransform.h>
#include <gst/video/video.h>

#include "common/element.hpp"
#include "common/results_meta.hpp"
#include "report/report.hpp"

namespace tangible {

/// What all elements that take video have in common.
class Transform : public Element {
 protected:
  static constexpr const char* lost_results_advice =
      "Cropping, flipping, padding or reshaping the video drops results, so do that before the "
      "first stage.";

  static void init_transform_class(GstElementClass* type);

  /// Called before start().
  virtual void start_for_family() {}
  /// Called before a frame that does not follow from the last: at the start and after a seek.
  virtual void reset() {}
  /// Throws a PipelineError to refuse the stream.
  virtual void accept(const GstVideoInfo& /*info*/) {}
  /// Called at the end of the stream.
  virtual void finish() {}

  /// Runs `work` on a frame, after any reset that is due.
  GstFlowReturn process(const std::function<void()>& work);
  /// For elements that only show results: null, with one warning a run, if the buffer has none.
  const Results* results_to_show(GstBuffer* buffer);
  /// How the stream's rotation tag says to turn the frames.
  [[nodiscard]] const Orientation& orientation() const { return orientation_; }
  /// Those that a videoflip has dropped though it did nothing, or null.
  [[nodiscard]] const Results* spared_results(GstBuffer* buffer) const;
  [[nodiscard]] GstPad* sink_pad() const { return GST_BASE_TRANSFORM_SINK_PAD(object()); }
  [[nodiscard]] const GstVideoInfo& video_info() const { return info_; }
  [[nodiscard]] cv::Size picture_size(GstBuffer* buffer) const;

 private:
  void note_tags(GstEvent* event);

  GstVideoInfo info_{};
  Orientation tagged_;
  Orientation orientation_;  ///< what of that is still to be done
  bool reset_due_ = true;
  bool warned_ = false;
};

/// Passes video on in place.
class Filter : public Transform {
 protected:
  static void init_filter_class(GstElementClass* type, const Element& prototype);

  [[nodiscard]] virtual GstCaps* output_caps() const;
  /// The buffer's metadata is writable. Its pixels may be shared, until they are mapped to write.
  virtual void filter(GstBuffer* buffer) = 0;

 private:
  void construct() final;
};

/// Turns each frame's results into buffers of bytes.
class Encoder : public Transform {
  static void init_encoder_class(GstElementClass* type, const Element& prototype);

 public:
  static constexpr Family family{gst_base_transform_get_type, "Codec/Encoder/Metadata",
                                 init_encoder_class};

 protected:
  [[nodiscard]] virtual const char* output_caps() const = 0;
  virtual void encode(const Report& report) = 0;
  /// Sends a buffer on, with the latest frame's times.
  void emit(const std::string& bytes);

 private:
  void start_for_family() final {
    stated_timestamp_ = GST_CLOCK_TIME_NONE;
    frames_ = 0;
  }
  GstFlowReturn consume(GstBuffer* input);

  GstClockTime stated_timestamp_ = GST_CLOCK_TIME_NONE;
  GstClockTime timestamp_ = GST_CLOCK_TIME_NONE;
  GstClockTime duration_ = GST_CLOCK_TIME_NONE;
  std::int64_t frames_ = 0;
  GstFlowReturn flow_ = GST_FLOW_OK;
};

}  // namespace tangible
