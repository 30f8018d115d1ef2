#pragma once

#include "objects/scan/stereo.hpp"

namespace tangible {

/// Cuts from the hull what the depth maps see through. Depths that no other map bears out are
/// dropped, and plain areas are spanned between the depths around them.
Volume fuse(std::vector<DepthMap> maps, const Volume& hull, float pixel_size);

}  // namespace tangible
