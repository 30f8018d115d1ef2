#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tangible {

/// What the structure of an MP4, Matroska, AVI or MPEG-TS file shows to be wrong with it.
/// GStreamer's demuxers end such a file as if it were whole.
std::optional<std::string> fault_of_container(const std::filesystem::path& video);

}  // namespace tangible
