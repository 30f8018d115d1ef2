#pragma once

#include <vector>

#include "hands/cues.hpp"

namespace tangible {

inline bool is_same_place(const Box& a, const Box& b) {
  constexpr float least_overlap = 0.4F;
  return overlap(square_of(a), square_of(b)) > least_overlap;
}

/// Places in the scene that are remembered for a while, and move with the flow.
class Places {
 public:
  void remember(const Box& box, double until) { places_.push_back({box, until}); }
  /// Call once a frame.
  void advance(const Cues& cues) {
    std::erase_if(places_, [&](const Place& place) { return place.until < cues.time; });
    if (cues.motion == nullptr) return;
    for (Place& place : places_)
      place.box += cues.motion->flow.shift(cues.motion->flow.cell_at(centre(place.box)));
  }
  [[nodiscard]] int count_at(const Box& box) const {
    return static_cast<int>(std::ranges::count_if(
        places_, [&](const Place& place) { return is_same_place(place.box, box); }));
  }

 private:
  struct Place {
    Box box;
    double until;
  };

  std::vector<Place> places_;
};

/// Where the networks lately looked and saw nothing of a hand. It is fed back to the detector.
struct Refuted {
  Places places;
};

}  // namespace tangible
