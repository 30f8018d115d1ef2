#pragma once

#include <gst/base/gstbasetransform.h>

#include "draw/drawing.hpp"

namespace tangible {

/// The supported video, with and without a composition on it.
GstCaps* video_caps_with_compositions();

/// Lets an in-place filter negotiate GstVideoOverlayComposition with a sink that asks for it.
void offer_compositions(GstElementClass* filter);

/// Whether downstream has agreed to show compositions. Ask again after each change of caps.
bool takes_compositions(GstBaseTransform* filter);

/// Adds the drawing to the buffer's composition, and leaves its pixels be.
void attach_composition(const Drawing& drawing, GstBuffer* buffer);

}  // namespace tangible
