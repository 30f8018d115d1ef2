#pragma once

#include <vector>

#include "hands/train/corpus.hpp"

namespace tangible {

/// A square patch with a proposal of side `hand_side` in its middle.
struct PatchShape {
  [[nodiscard]] Box proposal() const {
    return square_around(centre(bounds_of({side, side})), hand_side);
  }

  int side;
  float hand_side;
};

/// How far a proposal may be from its hand: in hand sides, and in octaves.
struct Jitter {
  float shift;
  float octaves;
};

/// An augmented image, and the hands in it.
struct Sample {
  cv::Mat3b image;
  std::vector<Box> hands;
};

/// A square in a picture.
struct Place {
  const Picture* picture;
  Box box;
};

/// How far a proposal is from a hand. Below 1 it is on the hand; beyond 2 it has missed.
float miss_distance(const Box& proposal, const Box& hand);
bool misses_all(const Box& proposal, const std::vector<Box>& hands);

/// A patch around a photographed or pasted hand, which the frame's edge sometimes cuts.
Sample hand_patch(const Corpus& corpus, PatchShape shape, Jitter jitter, Random& random);
/// A patch near a hand but off it: on the arm or a finger, or far too large.
Sample near_miss_patch(const Corpus& corpus, PatchShape shape, Random& random);
Sample patch_at(const Corpus& corpus, const Place& place, PatchShape shape, Random& random);

/// A frame with every hand labelled, to search for false detections.
Sample random_scene(const Corpus& corpus, Random& random);

}  // namespace tangible
