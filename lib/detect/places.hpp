#pragma once

#include <algorithm>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

inline bool is_same_place(const Box& a, const Box& b) {
  constexpr float least_overlap = 0.4F;
  return overlap(square_of(a), square_of(b)) > least_overlap;
}

/// Places in the picture that are remembered for a while.
struct Places {
  struct Place {
    Box box;
    double until;
  };

  void remember(const Box& box, double until) { list.push_back({box, until}); }

  void expire(double time) {
    std::erase_if(list, [&](const Place& place) { return place.until < time; });
  }

  [[nodiscard]] int count_at(const Box& box) const {
    return static_cast<int>(std::ranges::count_if(
        list, [&](const Place& place) { return is_same_place(place.box, box); }));
  }

  std::vector<Place> list;
};

}  // namespace tangible
