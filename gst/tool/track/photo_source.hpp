#pragma once

#include <gst/gst.h>

#include <filesystem>

namespace tangible {

/// A floating element that gives a folder's photos in the order of their names, one a second, or
/// the one photo that is named. Throws FileError if there is none.
GstElement* make_photo_source(const std::filesystem::path& folder_or_photo);

}  // namespace tangible
