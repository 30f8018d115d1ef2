#pragma once

#include <functional>

#include "objects/pose/acquire.hpp"
#include "objects/synth/props.hpp"

namespace tangible {

/// A pose that the search and the aligner came up with in a generated picture.
struct Trial {
  enum class Verdict { absent, misplaced, unclear, right };

  const ScoredPose* scored;
  const Aligner* aligner;  ///< just after it judged the pose, or gave it up
  Verdict verdict;
  Pose truth;  ///< of a right one, among those that look the same
  float visible;
};

/// Enrols a few made-up objects, and looks for them in pictures that hold only some of them.
void run_trials(const Props& props, Random random, const std::function<void(const Trial&)>& report);

}  // namespace tangible
