#pragma once

#include <deque>
#include <map>

#include "core/results.hpp"
#include "hands/hands.hpp"
#include "output/canvas.hpp"

namespace tangible {

/// Draws whichever results of the hand tracker a frame has.
class HandPainter {
 public:
  struct Settings {
    double trail = 1;  ///< seconds
    bool masks = false;
    bool flow = false;
    bool particles = false;
    bool candidates = false;
  };

  void paint(const Results& results, double time, const Settings& settings, Canvas& canvas);

 private:
  struct Footprint {
    Point place;
    double time;
  };

  void paint_hands(const Hands& hands, double time, double trail_seconds, Canvas& canvas);

  std::map<int, std::deque<Footprint>> trails_;
};

}  // namespace tangible
