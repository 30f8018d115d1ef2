#pragma once

#include <opencv2/core.hpp>

#include "learn/logistic.hpp"

namespace tangible {

/// Learns a correction to the verifier's log-odds for this person and scene, by logistic regression
/// on the verifier's own features. The correction is bounded, and fades unless it is taught again.
class ScoreAdapter {
 public:
  [[nodiscard]] float adapt(float log_odds, const cv::Mat1f& features) const {
    if (weights_.empty()) return log_odds;
    const auto correction = static_cast<float>(weights_.dot(features) / length_of(features));
    return log_odds + std::clamp(correction, -most_correction, most_correction);
  }
  void learn(float log_odds, const cv::Mat1f& features, bool is_hand) {
    if (weights_.empty()) weights_ = cv::Mat1f::zeros(features.size());
    const float error = (is_hand ? 1.0F : 0.0F) - probability_of(adapt(log_odds, features));
    cv::scaleAdd(features, error / length_of(features), weights_, weights_);
  }
  void fade(float seconds) {
    if (!weights_.empty()) weights_ *= std::exp(-seconds / memory_seconds);
  }

 private:
  static constexpr float most_correction = 4;
  static constexpr float memory_seconds = 20;

  static double length_of(const cv::Mat1f& features) { return cv::norm(features) + 1e-6; }

  cv::Mat1f weights_;
};

}  // namespace tangible
