#pragma once

#include <filesystem>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

struct LabelledImage {
  std::filesystem::path file;
  std::filesystem::path mask;  ///< empty, or an image that is not black on the hands
  std::vector<Box> hands;
  bool boxes_are_shares = false;  ///< of the image's sides, as YOLO gives them
  bool has_crowd = false;         ///< of hands that have no boxes of their own
  cv::Size size{};                ///< that the boxes refer to, if the labels state it
};

/// Reads a COCO file, or a folder with COCO, LabelMe, Pascal VOC or YOLO labels. Where some class
/// has "hand" in its name, the other classes are left out. Throws FileError.
std::vector<LabelledImage> read_dataset(const std::filesystem::path& path);

/// The images below a folder, sorted, without those in folders called `masks`. Throws FileError
/// if there are none.
std::vector<std::filesystem::path> list_images(const std::filesystem::path& folder);

}  // namespace tangible
