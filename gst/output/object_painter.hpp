#pragma once

#include "core/results.hpp"
#include "output/canvas.hpp"

namespace tangible {

/// Draws whichever results of the object tracker a frame has.
void paint_objects(const Results& results, bool masks, bool candidates, Canvas& canvas);

}  // namespace tangible
