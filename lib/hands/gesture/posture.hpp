#pragma once

#include "hands/hands.hpp"

namespace tangible {

/// None for a hand that is between postures, or in another.
std::optional<Posture> posture_of(const Skeleton& skeleton);

}  // namespace tangible
