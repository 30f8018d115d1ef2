#pragma once

#include "train/corpus.hpp"

namespace tangible {

/// A new picture with no target, from the corpus's negatives and faces: things with arms, legs and
/// skin-like colours, and people seen from afar. A few hundred photos hold too few of those.
Picture make_collage(const Corpus& corpus, Random random);

}  // namespace tangible
