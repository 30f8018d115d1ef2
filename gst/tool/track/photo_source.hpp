#pragma once

#include <gst/gst.h>

#include <filesystem>

namespace tangible {

/// By its name's ending. A GIF may move, and is none.
bool is_still_photo(const std::filesystem::path& file);

/// A floating element that gives a folder's photos in the order of their names, one a second, or
/// the one photo that is named. Throws FileError if there is none.
GstElement* make_photo_source(const std::filesystem::path& folder_or_photo);

}  // namespace tangible
