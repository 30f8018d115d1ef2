#pragma once

#include <span>

#include "core/results.hpp"
#include "hands/hands.hpp"
#include "hands/particles/shape_filter.hpp"

namespace tangible {

/// What the earlier stages say about a frame. Any of them may be missing.
struct Cues {
  static Cues from(const Results& results, double time) {
    return {time,
            results.find<Motion>(),
            results.find<Skin>(),
            results.find<MacsHand>(),
            results.find<NeuralDetections>(),
            results.find<WorkingImage>()};
  }

  /// Where a track last seen at `seen` should be now: by the flow as far as that reaches, and by
  /// its velocity before that.
  [[nodiscard]] Box predict(const HandFeedback::Track& track, double seen) const;

  /// Call once a frame. Moves the places with the flow, and forgets those whose time is up.
  void advance(Places& places) const;

  /// The shares of the middle of a box that these cover, or 0 with no such stage.
  [[nodiscard]] float moving_share(const Box& box) const;
  [[nodiscard]] float foreground_share(const Box& box) const;
  [[nodiscard]] float skin_share(const Box& box) const;

  /// The chance that this is skin, or 1 with no such stage.
  [[nodiscard]] float skin_at(Point place) const;

  /// The largest patch of skin that moves against the camera away from all of `known`. Its score is
  /// its area, as a share of the frame's.
  [[nodiscard]] std::optional<Candidate> stray_skin(std::span<const Box> known) const;

  double time = 0;
  const Motion* motion = nullptr;
  const Skin* skin = nullptr;
  const MacsHand* macs = nullptr;
  const NeuralDetections* detections = nullptr;
  const WorkingImage* image = nullptr;  ///< there whenever there are detections
};

}  // namespace tangible
