#pragma once

#include "hands/train/dataset.hpp"
#include "train/picture.hpp"

namespace tangible {

/// These throw FileError.
Picture load_labelled(const LabelledImage& labelled);
Picture load_negative(const std::filesystem::path& file);
/// A portrait cropped to the face: no hand, and skin on the cheeks.
Picture load_face(const std::filesystem::path& file);
/// One upright hand before a plain light background, with its wrist at the bottom edge. The result
/// has no levels if no hand stands out.
Picture load_cutout(const std::filesystem::path& file);

}  // namespace tangible
