#pragma once

#include <gst/base/gstpushsrc.h>

#include "common/buffer_frame.hpp"
#include "common/element.hpp"

namespace tangible {

/// Makes video in any supported format, as a function of time. It is seekable.
class Source : public Element {
  static void init_source_class(GstElementClass* type, const Element& prototype);
  static void init_liveness(GstElementClass* type);

 public:
  static constexpr Family family{gst_push_src_get_type, "Source/Video", init_source_class};

 protected:
  /// Returns the picture in RGB. Calling `frame` gives the buffer results to add to.
  virtual cv::Mat3b draw(double time, cv::Size size, const std::function<BufferFrame()>& frame) = 0;

 private:
  void declare_for_family(Parameters& parameters) final;
  void construct() final;
  GstFlowReturn create(GstBuffer** buffer);

  bool live_ = false;
  GstVideoInfo info_{};
  StreamOrigin origin_;
  GstClockTime run_start_ = 0;  ///< frames are counted from the last seek or change of caps
  guint64 frames_in_run_ = 0;
  GstClockTime next_time_ = 0;
};

}  // namespace tangible
