#pragma once

#include "objects/pose/aligner.hpp"

namespace tangible {

/// A pose that is judged less likely than this is not taken for a new object.
constexpr float least_log_odds_to_find = 2;

/// An object in a pose that has been aligned and judged.
struct ScoredPose {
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
ScoredPose acquire(const KnownObject& object, const Pose& rough, Rendering rendering,
                   Aligner& aligner, float credit = 0);

/// Replaces its log-odds with their mean over several sizes of image, whose errors partly differ.
void judge_again(ScoredPose& scored, Aligner& aligner);

/// Polishes and judges its fit, which the aligner's last step gave from `start`.
void judge(ScoredPose& scored, const Pose& start, const PoseEstimate& prior, Aligner& aligner);

/// The share of what `part` claims that `whole` claims too.
float share_claimed(const ScoredPose& part, const ScoredPose& whole);

}  // namespace tangible
