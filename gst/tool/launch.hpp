#pragma once

#include <gst/gst.h>

#include <string>

namespace tangible {

/// Starts GStreamer, with the plugin that was built or installed together with this program.
void load_own_plugin();

/// A floating bin with ghost pads. The description must hold no user's text: set that afterwards.
GstElement* make_bin(const std::string& description);

}  // namespace tangible
