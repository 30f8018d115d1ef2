#pragma once

#include <vector>

#include "objects/pose/aligner.hpp"

namespace tangible {

/// One object over time: it rests with a pose that does not jitter, moves smoothly, or is hidden.
class ObjectTrack {
 public:
  ObjectTrack(const KnownObject& object, const Fit& fit, EdgeModel edges, double time)
      : object_(&object),
        fit_(fit),
        edges_(std::move(edges)),
        pose_(fit.pose),
        anchor_(fit.pose),
        time_(time),
        seen_at_(time),
        anchored_at_(time) {}

  /// Whether the pixels at its edges differ from when this last said so. It costs next to nothing.
  bool is_disturbed(const FrameView& frame, const Camera& camera);

  /// Follows the mesh. With `refit`, a resting object takes its best pose anew.
  void align(Aligner& aligner, double time, bool refit);
  /// Takes a pose from elsewhere, or none if the object was not found.
  void take(const std::optional<Fit>& fit, float steps_away, double time);
  /// Nothing has changed, so what was seen still is.
  void pass(double time);

  [[nodiscard]] const KnownObject& object() const { return *object_; }
  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] const Fit& fit() const { return fit_; }
  [[nodiscard]] bool is_moving() const { return moving_; }
  [[nodiscard]] bool is_seen() const { return seen_at_ == time_; }
  [[nodiscard]] double unseen_for() const { return time_ - seen_at_; }
  /// Whether it was slow enough when last seen to be still there.
  [[nodiscard]] bool stays_put() const { return steps_per_second_ < slow; }
  /// The merit of the latest look, which falls as the object is covered.
  [[nodiscard]] float confidence() const { return confidence_; }

 private:
  static constexpr float slow = 30;

  [[nodiscard]] Pose predicted(double time) const;
  void align_resting(Aligner& aligner, double time, bool refit);
  void align_moving(Aligner& aligner, double time);
  void accept(const Fit& fit, double time);
  void move_towards(const Fit& fit, float surprise, double time);

  const KnownObject* object_;
  Fit fit_;  ///< the last that was believed
  EdgeModel edges_;
  Pose pose_;
  Pose anchor_;  ///< where it was when it last moved noticeably
  Twist velocity_ = Twist::Zero();
  float steps_per_second_ = 0;

  float confidence_ = fit_.merit();
  bool moving_ = false;
  double time_;
  double seen_at_;
  double anchored_at_;
  PointSamples probes_;
  std::vector<float> probed_;
};

}  // namespace tangible
