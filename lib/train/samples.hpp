#pragma once

#include <vector>

#include "train/corpus.hpp"

namespace tangible {

/// A square patch with a proposal of side `target_side` in its middle.
struct PatchShape {
  [[nodiscard]] Box proposal() const {
    return square_around(centre(bounds_of({side, side})), target_side);
  }

  int side;
  float target_side;
};

/// How far a proposal may be from its target: in target sides, and in octaves.
struct Jitter {
  float shift;
  float octaves;
};

/// An augmented image, and the targets in it.
struct Sample {
  cv::Mat3b image{};
  std::vector<Box> boxes{};  ///< in the picture's order; empty where the frame's edge hides one
  const Picture* picture = nullptr;
  Warp warp{};  ///< from the picture
};

/// A square in a picture.
struct Place {
  const Picture* picture;
  Box box;
};

/// How far a proposal is from a target. Below 1 it is on the target; beyond 2 it has missed.
float miss_distance(const Box& proposal, const Box& target);
bool misses_all(const Box& proposal, const std::vector<Box>& boxes);

/// A patch around a photographed or pasted target, which the frame's edge sometimes cuts.
Sample target_patch(const Corpus& corpus, PatchShape shape, Jitter jitter, Random& random);
/// A patch near a target but off it: beside it, on a small part, or far too large.
Sample near_miss_patch(const Corpus& corpus, PatchShape shape, Random& random);
Sample patch_at(const Corpus& corpus, const Place& place, PatchShape shape, Random& random);

/// A frame with every target labelled, to search for false detections.
Sample random_scene(const Corpus& corpus, Random& random);

}  // namespace tangible
