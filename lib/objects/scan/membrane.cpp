#include "objects/scan/membrane.hpp"

namespace tangible {

void span_gaps(DepthMap& map, float pixel_size) {
  constexpr int rounds = 200;
  constexpr float over_relaxation = 1.9F;
  constexpr float anchoring = 4;
  struct Knot {
    int index;
    std::array<float, 4> ties;
    float anchor;
    float total;
  };
  const std::array<int, 4> steps{-1, 1, -map.depth.cols, map.depth.cols};
  const float* nearest = map.nearest[0];
  std::vector<Knot> knots;
  for (int index = map.depth.cols; index < map.depth.cols * (map.depth.rows - 1); ++index) {
    if (nearest[index] == 0) continue;
    const float weight = anchoring * map.trust[0][index];
    Knot knot{index, {}, weight * map.depth[0][index] + 1e-5F * nearest[index], weight + 1e-5F};
    for (std::size_t side = 0; side < steps.size(); ++side) {
      const float jump = (nearest[index + steps[side]] - nearest[index]) / (5 * pixel_size);
      knot.ties[side] = nearest[index + steps[side]] == 0 ? 0 : 1 / (1 + jump * jump * jump * jump);
      knot.total += knot.ties[side];
    }
    knots.push_back(knot);
  }
  map.nearest.copyTo(map.depth, map.trust == 0);
  float* depth = map.depth[0];
  for (int round = 0; round < rounds; ++round) {
    for (const Knot& knot : knots) {
      float sum = knot.anchor;
      for (std::size_t side = 0; side < steps.size(); ++side)
        sum += knot.ties[side] * depth[knot.index + steps[side]];
      float& own = depth[knot.index];
      own = std::max(nearest[knot.index], own + over_relaxation * (sum / knot.total - own));
    }
  }
}

}  // namespace tangible
