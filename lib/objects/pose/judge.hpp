#pragma once

#include <array>

namespace tangible {

/// What a pose is judged by. None of it depends on the object's size but `log_zoom`.
struct Evidence {
  static constexpr int size = 12;
  enum Feature {
    vote,          ///< of the flow network
    search_match,  ///< of the search's networks
    visible,
    log_area,       ///< less than 0 for a thin object, or one that is partly outside the picture
    log_misfit,     ///< of the flow to a rigid motion
    log_precision,  ///< of the flow
    log_zoom,       ///< from the frame to the compared image
    log_step,       ///< how far the pose still moved
    has_colours,
    is_grey,
    edge_inlier_ratio,  ///< the share of its edges that are where they should be
    log_polish,         ///< how far they moved it
  };

  std::array<float, size> features;
};

/// The log-odds that an aligned pose is right, for one that the search came up with.
float log_odds_of(const Evidence& evidence);

}  // namespace tangible
