#pragma once

#include <vector>

#include "objects/pose/acquire.hpp"

namespace tangible {

/// One object with a mesh, over time.
class ObjectTrack {
 public:
  enum class State {
    moving,
    resting,  ///< it keeps its pose exactly
    hidden,   ///< it rested, and is not seen
    lost,     ///< it moved, and is not seen
  };

  ObjectTrack(Acquired acquired, double time);

  /// With `refit`, a resting object takes its best pose anew.
  void follow(Aligner& aligner, double time, bool refit);

  [[nodiscard]] const Acquired& latest() const { return latest_; }
  [[nodiscard]] const KnownObject& object() const { return *latest_.object; }
  [[nodiscard]] const Pose& pose() const { return estimate_.pose; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_seen() const { return state_ == State::moving || state_ == State::resting; }
  [[nodiscard]] double unseen_for() const { return time_ - seen_at_; }
  /// That the object is there in that pose, from the latest look and how well it was seen before.
  [[nodiscard]] float probability() const;
  /// Whether the latest look alone would have been enough to find it.
  [[nodiscard]] bool is_sure() const {
    return is_seen() && latest_.log_odds > least_log_odds_to_find;
  }
  [[nodiscard]] float best_log_odds() const { return best_log_odds_; }
  [[nodiscard]] bool is_settled() const { return settled_; }
  [[nodiscard]] bool has_left() const {
    return std::isfinite(latest_.fit.vote) && latest_.fit.in_view < least_in_view;
  }

 private:
  static constexpr float least_in_view = 0.25F;

  [[nodiscard]] bool is_believed(const Acquired& look) const;
  [[nodiscard]] bool is_disturbed(const Comparer& comparer);
  [[nodiscard]] PoseEstimate predicted(double time, float agility) const;
  bool locate(Aligner& aligner, double time);
  bool follow_edges(Aligner& aligner, const PoseEstimate& prior);
  void look(Aligner& aligner, const Pose& from, const PoseEstimate& prior);
  void look_harder(Aligner& aligner, const PoseEstimate& prior);
  void move(const Aligner& aligner, double time);
  void settle(Aligner& aligner);

  Acquired latest_;  ///< the last look, in the mesh's own colours or in the real ones
  std::optional<Keyframe> keyframe_;  ///< from when it was last sure
  float compared_support_ = 0;        ///< of its edges, when the networks last saw it
  State state_ = State::resting;
  PoseEstimate estimate_;
  Twist velocity_ = Twist::Zero();
  Pose anchor_;  ///< where it was when it last moved noticeably
  bool settled_ = false;
  float best_log_odds_;
  double time_;
  double seen_at_;
  double anchored_at_;
  double compared_at_;
  PointSamples probes_;
  std::vector<float> probed_;
  cv::Size probed_size_;  ///< of the frame
};

}  // namespace tangible
