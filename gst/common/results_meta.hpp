#pragma once

#include <gst/gst.h>

#include "core/results.hpp"
#include "image/analysis.hpp"

namespace tangible {

/// Null if no stage has seen the buffer.
const Results* find_results(GstBuffer* buffer);
/// Also null if the results were made for a picture of another size, and so are stale.
const Results* find_results(GstBuffer* buffer, cv::Size frame);
/// The results that a stage may add to; empty if there were none for a picture of this size. The
/// buffer must be writable.
Results& writable_results(GstBuffer* buffer, cv::Size frame);

/// Gives the buffer a second hold on its results, which no element drops. Only the pipeline can say
/// whether those are still true.
void keep_spare_results(GstBuffer* buffer);
/// Null if there are none for a picture of this size.
const Results* find_spare_results(GstBuffer* buffer, cv::Size frame);

}  // namespace tangible
