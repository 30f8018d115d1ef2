#include "objects/pose/judge.hpp"

#include <numeric>

#include "objects/pose/judge_weights.hpp"

namespace tangible {

static_assert(judge_weights.size() == Evidence::size);

float log_odds_of(const Evidence& evidence) {
  return std::inner_product(judge_weights.begin(), judge_weights.end(), evidence.features.begin(),
                            judge_bias);
}

}  // namespace tangible
