#pragma once

#include "detect/patch.hpp"
#include "learn/quantised_network.hpp"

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
    std::span<const float> features;  ///< what the last layer saw; valid until the next verdict
  };

  explicit Verifier(const Network& network) : network_(network) {}

  Verdict verify(const WorkingImage& image, const Box& proposal);

 private:
  QuantisedNetwork network_;
  Resampler resampler_;
};

}  // namespace tangible
