#pragma once

#include <array>
#include <span>

#include "image/working_image.hpp"
#include "learn/network_runner.hpp"

namespace tangible {

/// The detector's second stage: a small network that looks around a proposed box, says whether a
/// hand is there, and corrects the box.
class Verifier {
 public:
  /// The patch's side over the longer side of the proposed box. The arm and the surroundings tell
  /// much.
  static constexpr float context = 1.8F;
  /// The network's outputs after the log-odds: the box's centre in proposal sides, and its log
  /// sides.
  using BoxCode = std::array<float, 4>;

  struct Verdict {
    Box box;
    float log_odds;
  };

  explicit Verifier(Network network) : network_(std::move(network)), runner_(network_, 1) {}

  Verdict verify(const WorkingImage& image, const Box& proposal);

  static BoxCode encode(const Box& hand, const Box& proposal);
  static Box decode(std::span<const float> code, const Box& proposal);

 private:
  Network network_;
  NetworkRunner runner_;
  Resampler resampler_;
};

/// Resamples `region` into a runner's input, at the same brightness and contrast for every patch.
void write_patch(const ColourPlanes& image, const Box& region, int side, Resampler& resampler,
                 NetworkRunner& runner, int slot);

}  // namespace tangible
