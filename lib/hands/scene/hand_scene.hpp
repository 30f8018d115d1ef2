#pragma once

#include <opencv2/core.hpp>

#include "hands/hands.hpp"

namespace tangible {

/// Hands that move over a desk, seen by a swaying head camera, with their exact boxes.
class HandScene {
 public:
  struct Settings {
    int seed = 0;  ///< picks the desk, the skin and the paths
    int hands = 2;
    bool gestures = false;  ///< one hand performs them, in place of the others
  };
  struct Shot {
    cv::Mat3b rgb;
    std::vector<Hand> hands;  ///< in the shot's pixels; those that are at least half in view
  };

  explicit HandScene(const Settings& settings);

  [[nodiscard]] Shot render(double time, cv::Size size) const;

 private:
  Settings settings_;
  cv::Mat3b desk_;
};

}  // namespace tangible
