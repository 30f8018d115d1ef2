#pragma once

namespace tangible {

/// A tracked object's id and state, whatever follows it. Every change of state is logged.
class TrackLife {
 public:
  enum class State {
    moving,
    resting,
    hidden,  ///< it rested, and is not seen
    lost,    ///< it moved, and is not seen
    ended,
  };
  enum class Observation { unseen, still, moved };

  /// It begins at rest. The label must outlive this.
  TrackLife(int id, const char* label, double time, const char* cause);

  /// Call once a frame.
  void observe(Observation observation, double time);
  void end(const char* cause) { become(State::ended, cause); }

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_seen() const { return state_ == State::moving || state_ == State::resting; }
  [[nodiscard]] bool is_at_rest() const {
    return state_ == State::resting || state_ == State::hidden;
  }
  [[nodiscard]] bool has_ended() const { return state_ == State::ended; }
  [[nodiscard]] double unseen_for() const { return time_ - seen_at_; }
  [[nodiscard]] bool is_reported() const;

 private:
  void become(State next, const char* cause);

  int id_;
  const char* label_;
  State state_ = State::resting;
  double time_;
  double seen_at_;
  double moved_at_;
};

}  // namespace tangible
