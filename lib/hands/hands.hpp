#pragma once

#include <optional>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

/// The paper gives its constants in pixels; they are taken to be of a frame with 480 rows.
constexpr float paper_pixel = 0.5F;

struct Hand {
  int id = 0;
  Box box;
  float score = 0;
};

struct Hands {
  std::vector<Hand> list;
  bool fused = false;  ///< the final answer, as opposed to MACS's
};

/// What a detector offers: no ids, and no promise that any of it is a hand.
struct Candidate {
  Box box;
  float score = 0;
};

struct Candidates {
  std::vector<Candidate> list;  ///< best first
};

/// The fusion's latest answer, which it feeds back to the stages before it.
struct LastTracks {
  struct Track {
    Box box;
    Point velocity;  ///< per second
  };
  struct Focus {
    Point middle;
    float radius;
  };

  double time = 0;
  std::vector<Track> tracks;   ///< surest first, with those that are not yet reported
  std::optional<Focus> focus;  ///< section 3.3.5: skin outside it counts as background
};

}  // namespace tangible
