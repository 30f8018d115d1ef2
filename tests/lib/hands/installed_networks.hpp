#pragma once

#include <iostream>

#include "hands/infer/inference.hpp"
#include "hands/pose/pose_models.hpp"

namespace tangible::test {

/// If not, it says that the test is skipped.
inline bool networks_are_installed() {
  const bool installed = Inference::available && PoseModels::are_in(PoseModels::usual_folder());
  if (!installed) std::cout << "Skipped: this test needs XNNPACK and 'tangible get-models'\n";
  return installed;
}

}  // namespace tangible::test
