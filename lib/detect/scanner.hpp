#pragma once

#include <functional>
#include <span>
#include <vector>

#include "detect/cascade.hpp"

namespace tangible::acf {

constexpr int scales_per_octave = 8;

/// A square the size of the target that a window found, in analysis coordinates.
struct Detection {
  Box box;
  int sum;
};

/// The size of target that scale 0 finds. Each further scale finds targets an eighth of an octave
/// larger.
constexpr float base_side = target_cells * cell_side;

/// The scales that find targets from `min_side` up to the image's shorter side.
std::vector<int> scales_for(cv::Size image, float min_side);

/// Slides the cascade over a pyramid of channels. Each level of the working image is computed; the
/// scales between are approximated from the nearest one by the power law.
class Scanner {
 public:
  /// Shown every scale's channels and hits, before suppression.
  using Observer =
      std::function<void(const ScaledChannels&, std::span<const Hit>, std::span<const Detection>)>;

  /// `scales` ascend.
  std::vector<Detection> scan(const Cascade& cascade, const WorkingImage& image,
                              std::span<const int> scales, const Observer& observer = {});

 private:
  ChannelComputer computer_;
  Channels channels_;
  ScaledChannels scaled_;
  std::vector<Hit> hits_;
};

/// The strongest detections, at most `count`, of which no two overlap much.
std::vector<Detection> suppress(std::vector<Detection> detections, std::size_t count);

}  // namespace tangible::acf
