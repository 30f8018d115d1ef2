#pragma once

#include "hands/pose/hand_networks.hpp"
#include "hands/pose/look_planner.hpp"
#include "hands/pose/pose_models.hpp"

namespace tangible {

/// Spends a budget on the palm and landmark networks where the cheap stages say that it will pay.
class JointFinder {
 public:
  static constexpr double usual_effort = 0.1;

  struct Settings {
    /// Up to 1: the most work in the long run, as a share of running the networks on every frame.
    double effort = usual_effort;
  };

  explicit JointFinder(const PoseModels& models);

  /// With no `last`, as on a first frame or behind a queue, it works as at an effort of 1.
  /// `candidates` may be null too.
  NeuralDetections look(const FramePair& frame, const Cues& cues, const Candidates* candidates,
                        const HandFeedback* last, const Settings& settings);
  void reset();

 private:
  /// One frame's work.
  struct Round {
    [[nodiscard]] bool can_afford(float cost) const { return spent + cost <= most_spent; }
    [[nodiscard]] bool has_looked_at(const Box& place) const {
      return std::ranges::any_of(
          seen.list, [&](const NeuralDetection& each) { return is_same_place(each.box, place); });
    }

    const FramePair& frame;
    float most_spent;
    float spent = 0;
    std::vector<Box> known{};  ///< the hands that have joints
    NeuralDetections seen{};
  };

  void examine(const Look& look, Round& round);
  void full_scan(Round& round);
  NeuralDetection detect_near(const Box& place, Round& round);
  NeuralDetection read(const UprightSquare& crop, NeuralDetection so_far, Round& round);
  void note(const NeuralDetection& detection, Round& round);

  LayerGraph palm_graph_;
  std::optional<PalmNetwork> frame_detector_;  ///< in the frame's shape
  PalmNetwork local_detector_;
  LandmarkNetwork reader_;
  LookPlanner planner_;
  HandFeedback previous_;  ///< the hands of the last frame, whose joints give the best crops
  std::optional<double> time_;
  float credit_ = 0;
};

}  // namespace tangible
