#pragma once

#include <span>

#include "objects/pose/aligner.hpp"

namespace tangible {

struct Acquired {
  Fit fit;
  EdgeModel edges;
};

/// A fit's merit, and a little more if it lies on the table.
inline float rank_of(const Fit& fit) { return fit.merit() + (fit.footing ? 0.08F : 0); }

/// A fit of this rank ends the search.
constexpr float beyond_doubt = 0.82F;

/// The best fit near some rough poses of one object, likeliest first. With a table, it is also
/// tried lying there at every heading. The fit has no merit if none was found.
Acquired acquire(const KnownObject& object, std::span<const Pose> guesses,
                 const std::optional<TablePlane>& table, Aligner& aligner);

}  // namespace tangible
