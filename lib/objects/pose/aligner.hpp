#pragma once

#include <optional>

#include "objects/pose/pose_solver.hpp"

namespace tangible {

/// An object's pose as the picture shows it, and how well.
struct Fit {
  /// From 0 to 1: the share of its edges and colours that are where they should be.
  [[nodiscard]] float merit() const { return (2 * support + likeness) / 3; }

  Pose pose = Pose::Identity();
  Pose free_pose = Pose::Identity();  ///< with no regard to the table
  std::optional<Footing> footing;
  Tint tint{1, 1, 1};
  float support = 0;
  float best_support = 0;  ///< lately: what it has when nothing covers it
  float likeness = 0;
  float in_view = 0;
};

/// Brings an object's mesh into line with a frame.
class Aligner {
 public:
  /// All three must outlive the calls that follow.
  void look_at(const FrameView& frame, const Camera& camera,
               const std::optional<TablePlane>& table) {
    frame_ = &frame;
    camera_ = &camera;
    table_ = &table;
  }

  /// From a rough pose, such as the network's, at half the resolution. With a footing, the
  /// object is kept on the table. `edges` is remade as the pose changes.
  Fit approach(const KnownObject& object, const Pose& rough, const std::optional<Footing>& footing,
               EdgeModel& edges);
  /// From the result of that, to full resolution.
  Fit close_in(const KnownObject& object, Fit fit, EdgeModel& edges);
  /// From a prediction that may be off by about `reach` steps.
  Fit follow(const KnownObject& object, const Fit& last, const Pose& predicted, int reach,
             EdgeModel& edges);

  /// Over the matches of the last call.
  [[nodiscard]] PoseSolver solver(const KnownObject& object) const {
    return {*matches_, *camera_, object.shape};
  }

 private:
  [[nodiscard]] bool is_before_camera(const KnownObject& object, const Pose& pose) const;
  void refresh(const KnownObject& object, const Pose& pose, int coarseness, EdgeModel& edges);
  void step(const KnownObject& object, const EdgeModel& edges, int reach,
            const PoseSolver::Prior& prior, const std::optional<Footing>& footing, Fit& fit);
  bool step_afresh(const KnownObject& object, int coarseness, int reach, EdgeModel& edges,
                   Fit& fit);
  void compare_surface(const EdgeModel& edges, Fit& fit);
  void conclude(const KnownObject& object, const EdgeModel& edges, const PoseSolver::Prior& prior,
                bool may_be_held, Fit& fit);

  const FrameView* frame_ = nullptr;
  const Camera* camera_ = nullptr;
  const std::optional<TablePlane>* table_ = nullptr;
  EdgeExtractor extractor_;
  EdgeSearch search_;
  EdgeMatches none_;
  const EdgeMatches* matches_ = &none_;
};

}  // namespace tangible
