#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <span>

#include "learn/logistic.hpp"

namespace tangible {

/// Learns a correction to the verifier's log-odds for this person and scene, by logistic regression
/// on the verifier's own features. The correction is bounded, and fades unless it is taught again.
class ScoreAdapter {
 public:
  [[nodiscard]] float adapt(float log_odds, std::span<const float> features) const {
    if (weights_.size() == 0) return log_odds;
    return log_odds +
           std::clamp(weights_.dot(direction_of(features)), -most_correction, most_correction);
  }

  void learn(float log_odds, std::span<const float> features, bool is_hand) {
    if (weights_.size() == 0) weights_.setZero(std::ssize(features));
    const float error = (is_hand ? 1.0F : 0.0F) - probability_of(adapt(log_odds, features));
    weights_ += error * direction_of(features);
  }

  void fade(float seconds) {
    weights_ *= std::exp(-seconds / memory_seconds);
    // Left to fade for ever, they would become denormal numbers, which are slow.
    if (weights_.isZero()) weights_.resize(0);
  }

 private:
  static constexpr float most_correction = 4;
  static constexpr float memory_seconds = 20;

  static Eigen::VectorXf direction_of(std::span<const float> features) {
    return Eigen::Map<const Eigen::VectorXf>(features.data(), std::ssize(features)).normalized();
  }

  Eigen::VectorXf weights_;
};

}  // namespace tangible
