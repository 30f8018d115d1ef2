#pragma once

#include "core/results.hpp"
#include "hands/hands.hpp"
#include "objects/objects.hpp"

namespace tangible {

/// Which hand holds which object. A hold begins when an object moves in a hand's grasp, so a hand
/// that passes over a resting object holds nothing. It lasts until the hand moves away.
struct Holds {
  struct Hold {
    int object_id;
    int hand_id;
    Point grip;  ///< from the hand's centre to the object's, when the object last moved
  };

  /// The holds of the next frame.
  [[nodiscard]] Holds after(const Hands& hands, const Objects& objects) const;

  std::vector<Hold> list;
};

/// Attaches the Holds, if a frame has both trackers' answers. `memory` keeps them
/// for the next frame.
void note_holds(Results& results, const Feedback& memory);

}  // namespace tangible
