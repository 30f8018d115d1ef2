#pragma once

#include <filesystem>
#include <opencv2/core.hpp>

// All of these throw FileError.

namespace tangible {

/// In BGR as a viewer shows it: turned upright, and on white where it is clear. `labelled` may be
/// the size that its labels refer to. The photo stays unturned if only that gives it their shape.
cv::Mat3b read_photo(const std::filesystem::path& file, cv::Size labelled = {});

/// In BGR as it is stored.
cv::Mat3b read_texture(const std::filesystem::path& file);

/// The same from a file's bytes, which lie inside `file`.
cv::Mat3b decode_texture(std::string bytes, const std::filesystem::path& file);

/// 255 where the image is not black.
cv::Mat1b read_mask(const std::filesystem::path& file);

}  // namespace tangible
