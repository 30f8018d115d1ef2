#pragma once

#include "objects/pose/aligner.hpp"

namespace tangible {

/// A pose that is judged less likely than this is not taken for a new object.
constexpr float least_log_odds_to_find = 2;

/// An object in a pose that has been aligned and judged.
struct Acquired {
  const KnownObject* object;
  Fit fit;
  Rendering rendering{};
  Outline outline{};
  float log_odds = -INFINITY;
  Evidence evidence{};
  std::vector<Point> claimed{};  ///< where its cells are seen, in the frame
  float cell_side = 0;           ///< in the frame's pixels
};

/// Aligns the mesh from a rough pose, and gives up early if that is hopeless. `credit` is the
/// log-odds that something other than its looks gives it.
Acquired acquire(const KnownObject& object, const Pose& rough, Rendering rendering,
                 Aligner& aligner, float credit = 0);

/// Polishes and judges its fit, which the aligner's last step gave from `start`.
void judge(Acquired& acquired, const Pose& start, const PoseEstimate& prior, Aligner& aligner);

/// The share of what `part` claims that `whole` claims too.
float share_claimed(const Acquired& part, const Acquired& whole);

}  // namespace tangible
