#pragma once

#include <gst/video/video.h>

#include <functional>
#include <optional>
#include <string_view>

#include "geometry/orientation.hpp"

namespace tangible {

/// Calls `visit` with each element that the stream passes before a sink pad or after a source pad,
/// nearest first, for as long as it returns true. At a fork it takes the first way.
void visit_neighbours(GstPad* pad, const std::function<bool(GstElement*)>& visit);

/// As in a launch line.
std::string_view kind_of(GstElement* element);

/// The way that a videoflip or its like is set to turn, which may be "auto".
std::optional<GstVideoOrientationMethod> flip_method_of(GstElement* element);
Orientation orientation_of(GstVideoOrientationMethod method);

/// Whether the elements on that side of the pad make a mirror image.
bool is_mirrored_beyond(GstPad* pad);

/// Whether an element before the sink pad has turned the picture. GStreamer 1.22's videoflip passes
/// the rotation tag on all the same.
bool is_turned_before(GstPad* pad);

/// Whether only a videoflip that does nothing has dropped the results, since the last stage before
/// the sink pad. `tag` is the stream's rotation.
bool has_only_idle_flips_before(GstPad* pad, const Orientation& tag);

}  // namespace tangible
