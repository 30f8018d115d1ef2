#pragma once

#include <deque>
#include <map>

#include "chain/parameters.hpp"
#include "core/results.hpp"
#include "hands/hands.hpp"
#include "overlay/canvas.hpp"

namespace tangible {

/// Draws whichever results of the hand tracker a frame has.
class HandPainter {
 public:
  void declare(Parameters& parameters);
  void reset() { traces_.clear(); }
  void paint(const Results& results, double time, Layers layers, Canvas& canvas);

 private:
  struct Footprint {
    Point place;
    double time;
  };

  struct Trace {
    std::deque<Footprint> trail;
    std::optional<std::pair<Swipe, double>> swipe;  ///< the last, and its time
  };

  void paint_hands(const Hands& hands, double time, Canvas& canvas);

  double trail_seconds_ = 1;
  bool flow_ = false;
  bool particles_ = false;

  std::map<int, Trace> traces_;
};

}  // namespace tangible
