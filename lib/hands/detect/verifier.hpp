#pragma once

#include "detect/patch.hpp"

namespace tangible {

/// The detector's second stage: a small network that looks around a proposed box, says whether a
/// hand is there, and corrects the box.
class Verifier {
 public:
  /// The patch's side over the longer side of the proposed box. The arm and the surroundings tell
  /// much.
  static constexpr float context = 1.8F;
  /// Most of a patch's colour cast is the light's; what stays still hints at skin.
  static constexpr float cast_kept = 0.3F;

  struct Verdict {
    Box box;
    float log_odds;
  };

  explicit Verifier(Network network) : network_(std::move(network)), runner_(network_, 1) {}

  Verdict verify(const WorkingImage& image, const Box& proposal);

 private:
  Network network_;
  NetworkRunner runner_;
  Resampler resampler_;
};

}  // namespace tangible
