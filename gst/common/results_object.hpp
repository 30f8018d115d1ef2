#pragma once

#include <glib-object.h>

#include <opencv2/core/types.hpp>

#include "core/results.hpp"

namespace tangible {

struct FrameResults {
  Results results;
  cv::Size frame;  ///< of the picture that they now belong to
};

/// The GObject in the metadata. Any language can read its properties, with no bindings of ours.
/// They are worked out when they are read, so results that nobody reads cost nothing.
GObject* new_results_object(FrameResults content);
FrameResults& content_of(GObject* results_object);

}  // namespace tangible
