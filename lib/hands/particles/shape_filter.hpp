#pragma once

#include <optional>
#include <vector>

#include "core/random.hpp"
#include "hands/hands.hpp"
#include "hands/skin/skin_segmenter.hpp"

namespace tangible {

/// MACS's guess at the one hand.
struct MacsHand {
  /// The paper's neighbourhood, in which it counts skin pixels around each particle.
  static constexpr float window_side = 50 * paper_pixel;

  /// None or one.
  [[nodiscard]] std::vector<Hand> hands() const {
    return visible ? std::vector<Hand>{{id, box, std::min(1.0F, skin_share)}} : std::vector<Hand>();
  }

  Box box;               ///< around the particles' median
  float skin_share = 0;  ///< of the neighbourhood, averaged over the particles
  bool visible = false;
  int id = 0;  ///< counts the hand's appearances
  std::vector<Point> particles;
};

/// Follows the end of a skin blob: each particle is a square that should be full of skin, inside a
/// larger one that should be empty.
class ShapeFilter {
 public:
  struct Settings {
    int particles = 200;
    double visible_share = 750.0 / (50 * 50);
  };

  /// `motion` may be null.
  MacsHand update(const Skin& skin, const Motion* motion,
                  const std::optional<HandFeedback::Focus>& focus, const Settings& settings);
  void reset();

 private:
  struct Particle {
    Point place;
    float side;
  };

  void integrate(const cv::Mat1b& mask, const std::optional<HandFeedback::Focus>& focus);
  [[nodiscard]] float skin_in(const Box& box) const;
  [[nodiscard]] float likelihood(const Particle& particle) const;
  Particle newborn();
  void resample(const std::vector<float>& weights, int count);

  std::vector<Particle> particles_;
  cv::Mat1b focused_;
  cv::Mat1i integral_;
  Box frame_;
  Random random_{0};
  bool was_visible_ = false;
  int appearances_ = 0;
};

}  // namespace tangible
