#pragma once

#include "hands/infer/inference.hpp"
#include "hands/pose/pose_models.hpp"
#include "support/test.hpp"

namespace tangible::test {

inline bool networks_are_installed() {
  return Inference::available && PoseModels::are_in(PoseModels::usual_folder());
}

inline void skip_without_networks() {
  if (!networks_are_installed()) skip("it needs XNNPACK and 'tangible get-models'");
}

}  // namespace tangible::test
