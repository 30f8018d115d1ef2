#pragma once

#include "hands/fuse/smooth_track.hpp"

namespace tangible {

/// One possible hand. It adds up the evidence of the detectors, motion and skin over time, and the
/// uncertainty that makes the networks look at it again.
class HandTrack {
 public:
  enum class State {
    tentative,  ///< it has no id yet
    tracked,    ///< it is reported
    coasting,   ///< it keeps its id, and is not reported
    ended,
  };

  /// `cause` is for the log, here and below.
  HandTrack(const Box& box, const Box& frame, double time, const char* cause);

  /// Moves it into this frame, which is `frames` usual frames after the last.
  void advance(const Cues& cues, const PointFlow& flow, float frames);
  /// Call once a frame, with the cheap detector's candidate for it or null.
  void weigh(const Candidate* seen, const Cues& cues, float frames);
  void weigh(const NeuralDetection& detection, const Cues& cues);

  /// Ends it if its evidence is spent or it has left the picture.
  void check_end();
  void end(const char* cause) { become(State::ended, cause); }
  /// Ends a double of this one, and takes its id if it has none itself.
  void absorb(HandTrack& twin);
  /// Call last in each frame. `next_id` is counted up if it is first reported.
  void review(bool networks_run, bool has_room, int& next_id);

  [[nodiscard]] State state() const { return state_; }
  /// The landmark network saw a hand when it last looked.
  [[nodiscard]] bool has_joints() const { return skeleton_ && failures_ == 0; }
  /// Which of two tracks stays.
  [[nodiscard]] float rank() const;
  [[nodiscard]] const Box& box() const { return path_.box(); }
  [[nodiscard]] Hand hand() const;
  [[nodiscard]] HandFeedback::Track feedback() const;

 private:
  /// How things stood when the networks last saw it.
  struct LastSeen {
    float presence = 0;
    float support = 0;
    float skin = 0;
  };

  void become(State next, const char* cause);
  void log(const char* cause) const;
  void follow(const Candidate* seen);
  void update_support(const Cues& cues, float frames);
  void weigh_failure();

  State state_ = State::tentative;
  int id_ = 0;
  Box frame_;
  SmoothTrack path_;
  std::optional<Skeleton> skeleton_;
  LastSeen last_seen_;
  Point offset_;  ///< from the joints' box to the cheap detector's, which errs in other ways
  float evidence_ = 0;
  float uncertainty_ = 1;
  float moved_ = 0;    ///< how surely it has moved against the background, from 0 to 1
  float score_ = 0;    ///< of the cheap detector, in this frame
  float support_ = 0;  ///< the evidence of all cheap stages, in this frame
  int failures_ = 0;
};

}  // namespace tangible
