#pragma once

#include <gst/gst.h>

#include <string>

namespace tangible {

/// A floating bin whose "src" pad gives decoded, upright video. Other streams are ignored. Throws
/// FileError for an input that is not there; later faults are bus errors.
GstElement* make_video_source(const std::string& file_uri_or_device);

/// Whether the input is a camera, which never ends by itself.
bool is_camera(const std::string& file_uri_or_device);

/// A floating element. Throws if its plugin is not installed.
GstElement* make_element(const char* factory);

}  // namespace tangible
