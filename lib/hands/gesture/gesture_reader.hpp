#pragma once

#include <deque>
#include <map>

#include "hands/hands.hpp"
#include "hands/motion/motion_segmenter.hpp"

namespace tangible {

/// Tells swipes from the hands' paths, and postures from their joints.
class GestureReader {
 public:
  /// Fills in each hand's posture and swipe. Call once a frame.
  void read(std::vector<Hand>& hands, const Motion& motion, double time);

 private:
  struct Footprint {
    double time;
    Point in_picture;
    Point by_camera;  ///< the sum of the shifts that the camera alone caused there
  };
  struct History {
    std::optional<Posture> steady_posture(std::optional<Posture> seen, double time);
    std::optional<Swipe> swipe(const Box& box, const Motion& motion, double time);

    std::deque<Footprint> path;
    std::optional<Point> stroke;  ///< the direction of the last swipe
    double stroke_time = 0;       ///< when the hand last moved that way
    std::optional<Posture> posture;
    std::optional<Posture> pending;
    double pending_since = 0;
  };

  std::map<int, History> histories_;
};

}  // namespace tangible
