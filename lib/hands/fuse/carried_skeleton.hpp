#pragma once

#include "hands/cues.hpp"

namespace tangible {

/// Moves the joints from the previous frame into this one, starting from a guess at the hand's
/// shift. Returns what that adds to HandFeedback::Track::uncertainty.
float carry(Skeleton& skeleton, Point guess, const PointFlow& flow, const Cues& cues,
            const Box& frame);

/// Takes over a new reading. Small differences are mostly the network's noise, and are damped.
void correct(Skeleton& skeleton, const Skeleton& reading);

}  // namespace tangible
