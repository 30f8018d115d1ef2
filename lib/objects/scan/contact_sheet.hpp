#pragma once

#include "objects/scan/scan.hpp"

namespace tangible {

/// An RGB picture to check a scan by: frames of the video with the mesh's outline, the mesh from
/// the same places, and its bare shape along each axis.
cv::Mat3b contact_sheet(const Scan& scan);

/// Its size, and the sides that were not seen.
std::string summary_of(const Scan& scan);

}  // namespace tangible
