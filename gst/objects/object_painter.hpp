#pragma once

#include "common/properties.hpp"
#include "core/results.hpp"
#include "output/canvas.hpp"

namespace tangible {

/// Draws whichever results of the object tracker a frame has.
class ObjectPainter {
 public:
  void declare(Properties& /*properties*/) {}
  void paint(const Results& results, Layers layers, Canvas& canvas);
};

}  // namespace tangible
