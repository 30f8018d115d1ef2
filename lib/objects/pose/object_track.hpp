#pragma once

#include <vector>

#include "objects/pose/acquire.hpp"
#include "objects/pose/track_life.hpp"

namespace tangible {

/// One object with a mesh, over time.
class ObjectTrack {
 public:
  ObjectTrack(ScoredPose scored, int id, double time, const char* cause);

  /// With `refit`, a resting object takes its best pose anew.
  void follow(Aligner& aligner, double time, bool refit);
  void end(const char* cause) { life_.end(cause); }

  [[nodiscard]] const ScoredPose& latest() const { return latest_; }
  [[nodiscard]] const KnownObject& object() const { return *latest_.object; }
  [[nodiscard]] const Pose& pose() const { return estimate_.pose; }
  [[nodiscard]] const TrackLife& life() const { return life_; }
  [[nodiscard]] bool is_seen() const { return life_.is_seen(); }
  /// That the object is there in that pose, from the latest look and how well it was seen before.
  [[nodiscard]] float probability() const;
  /// Whether the latest look alone would have been enough to find it.
  [[nodiscard]] bool is_sure() const {
    return is_seen() && latest_.log_odds > least_log_odds_to_find;
  }
  [[nodiscard]] float best_log_odds() const { return best_log_odds_; }
  [[nodiscard]] bool is_settled() const { return settled_; }

 private:
  [[nodiscard]] bool is_believed(const ScoredPose& look) const;
  [[nodiscard]] bool is_disturbed(const Comparer& comparer);
  [[nodiscard]] PoseEstimate predicted(double time, float agility) const;
  bool locate(Aligner& aligner, double time);
  bool follow_edges(Aligner& aligner, const PoseEstimate& prior);
  void look(Aligner& aligner, const Pose& from, const PoseEstimate& prior);
  void look_harder(Aligner& aligner, const PoseEstimate& prior);
  void move(const Aligner& aligner, double time);
  void settle(Aligner& aligner);

  ScoredPose latest_;  ///< the last look, in the mesh's own colours or in the real ones
  std::optional<Keyframe> keyframe_;  ///< from when it was last sure
  float compared_inlier_ratio_ = 0;   ///< of its edges, when the networks last saw it
  TrackLife life_;
  PoseEstimate estimate_;
  Twist velocity_ = Twist::Zero();
  Pose anchor_;  ///< where it was when it last moved noticeably
  bool settled_ = false;
  float best_log_odds_;
  double estimated_at_;
  double compared_at_;
  PointSamples probes_;
  std::vector<float> probed_;
  cv::Size probed_size_;  ///< of the frame
};

}  // namespace tangible
