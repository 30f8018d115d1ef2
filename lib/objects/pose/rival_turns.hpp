#pragma once

#include <vector>

#include "objects/pose/acquire.hpp"

namespace tangible {

/// Many things are nearly symmetric, and the search may have offered only the wrong way round.
/// These give turns about the shape's middle, in the mesh's frame, that do not leave it looking the
/// same.
std::vector<Pose> half_turns_of(const KnownObject& object);
/// The other eighths of a turn, about each axis that it is roughly round about, as a mug or a die
/// is.
std::vector<Pose> part_turns_of(const KnownObject& object);

bool is_turn_of(const ScoredPose& a, const ScoredPose& b);
/// The log-odds that `a` is right and not `b`, of two poses of one object in one place.
float lead_between_turns(const ScoredPose& a, const ScoredPose& b);

}  // namespace tangible
