#pragma once

#include <gst/base/gstbasetransform.h>

#include "report/report_json.hpp"

namespace tangible {

/// Posts a stream's results, and the events between them, as element messages.
class BusReporter {
 public:
  explicit BusReporter(GstBaseTransform* element) : element_(element) {}

  void post(Report report, GstBuffer* buffer);
  /// Ends all that has begun, so that each "enter" has its "leave".
  void finish() { post_events({}); }

 private:
  void post_events(Report report);
  void post(const char* name, const Json& fields);

  GstBaseTransform* element_;
  GstClockTime timestamp_ = GST_CLOCK_TIME_NONE;
  GstClockTime duration_ = GST_CLOCK_TIME_NONE;
  Report last_;
};

}  // namespace tangible
