#pragma once

#include <gst/base/gstbasetransform.h>

#include <opencv2/core.hpp>

#include "core/results.hpp"
#include "output/json_tree.hpp"

namespace tangible {

/// Posts a stream's results, and the events between them, as element messages.
class BusReporter {
 public:
  explicit BusReporter(GstBaseTransform* element) : element_(element) {}

  void report(const Results& results, cv::Size frame, GstBuffer* buffer);
  /// Ends all that has begun, so that each "enter" has its "leave".
  void finish() { post_events(Json()); }

 private:
  void post_events(Json line);
  void post(const char* name, const Json& fields);

  GstBaseTransform* element_;
  GstClockTime timestamp_ = GST_CLOCK_TIME_NONE;
  GstClockTime duration_ = GST_CLOCK_TIME_NONE;
  Json last_line_;
};

}  // namespace tangible
