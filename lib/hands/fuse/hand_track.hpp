#pragma once

#include "hands/fuse/smooth_track.hpp"

namespace tangible {

/// One possible hand. It adds up the evidence of the detectors, motion and skin over time, and the
/// doubt that makes the networks look at it again.
class HandTrack {
 public:
  HandTrack(const Box& box, double time) : path_(box, time) {}

  /// Moves it into this frame, which is `frames` usual frames after the last.
  void advance(const Cues& cues, const PointFlow& flow, const Box& frame, float frames);
  /// Call once a frame, with the cheap detector's candidate for it or null.
  void weigh(const Candidate* seen, const Cues& cues, const Box& frame, float frames);
  void weigh(const Sightings::Sighting& sighting, const Cues& cues);

  [[nodiscard]] bool is_spent() const;
  [[nodiscard]] bool deserves_id(bool networks_run) const;
  [[nodiscard]] bool is_shown() const { return id != 0 && evidence_ > 0; }
  /// The landmark network saw a hand when it last looked.
  [[nodiscard]] bool has_joints() const { return skeleton_ && failures_ == 0; }
  /// Which of two tracks stays.
  [[nodiscard]] float rank() const;
  [[nodiscard]] const Box& box() const { return path_.box(); }
  [[nodiscard]] Hand hand(const Box& frame) const;
  [[nodiscard]] LastTracks::Track state() const;

  int id = 0;

 private:
  /// How things stood when the networks last saw it.
  struct LastSeen {
    float presence = 0;
    float support = 0;
    float skin = 0;
  };

  void follow(const Candidate* seen, const Box& frame);
  void update_support(const Cues& cues, float frames);
  void weigh_failure(float palm);

  SmoothTrack path_;
  std::optional<Skeleton> skeleton_;
  LastSeen last_seen_;
  Point offset_;  ///< from the joints' box to the cheap detector's, which errs in other ways
  float evidence_ = 0;
  float doubt_ = 1;
  float moved_ = 0;    ///< how surely it has moved against the background, from 0 to 1
  float score_ = 0;    ///< of the cheap detector, in this frame
  float support_ = 0;  ///< the evidence of all cheap stages, in this frame
  int failures_ = 0;
};

}  // namespace tangible
