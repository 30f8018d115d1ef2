#pragma once

#include "hands/pose/hand_networks.hpp"
#include "hands/pose/look_planner.hpp"
#include "hands/pose/pose_models.hpp"

namespace tangible {

/// Spends a budget on the palm and landmark networks where the cheap stages say that it will pay.
class PoseFinder {
 public:
  static constexpr double usual_effort = 0.1;

  struct Settings {
    /// Up to 1: the most work in the long run, as a share of running the networks on every frame.
    double effort = usual_effort;
  };

  explicit PoseFinder(const PoseModels& models);

  /// With no `last`, as on a first frame, it searches the whole frame.
  /// `candidates` may be null too.
  Sightings look(const FramePair& frame, const Cues& cues, const Candidates* candidates,
                 const LastTracks* last, const Settings& settings);
  [[nodiscard]] const Refuted& refuted() const { return planner_.refuted(); }
  void reset();

 private:
  using Sighting = Sightings::Sighting;

  /// One frame's work.
  struct Round {
    [[nodiscard]] bool can_afford(float cost) const { return spent + cost <= most_spent; }

    const FramePair& frame;
    double answered_by;  ///< when the fusion will have taken in what is seen now
    float most_spent;
    float spent = 0;
    std::vector<Box> known{};  ///< the hands that have joints
    Sightings seen{};
  };

  void examine(const Look& look, Round& round);
  void survey(Round& round);
  Sighting glance(const Box& place, Round& round);
  Sighting read(const UprightSquare& crop, Sighting so_far, Round& round);
  void note(const Sighting& sighting, Round& round);

  LayerGraph palm_graph_;
  std::optional<PalmNetwork> surveyor_;  ///< in the frame's shape
  PalmNetwork glancer_;
  LandmarkNetwork reader_;
  LookPlanner planner_;
  Places looked_;
  std::optional<double> time_;
  float credit_ = 0;
};

}  // namespace tangible
