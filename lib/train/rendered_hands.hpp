#pragma once

#include "core/random.hpp"
#include "train/picture.hpp"

namespace tangible {

/// A cut-out of a hand on its arm, in any pose, skin tone, clothing and light.
Picture render_random_hand(Random random);

}  // namespace tangible
