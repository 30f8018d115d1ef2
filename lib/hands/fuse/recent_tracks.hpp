#pragma once

#include "hands/fuse/hand_fuser.hpp"

namespace tangible {

/// Tells a detector where the hands were. That is the fusion's answer while it is fresh. Behind a
/// queue it can be a second old, and then a private fusion of the detector's own results stands in.
class RecentTracks {
 public:
  /// Call before each frame's detection. Null on a first frame.
  const LastTracks* choose(const LastTracks* fed_back) {
    if (fed_back != nullptr) settings_.max_hands = fed_back->max_hands;
    if (fed_back == nullptr || fed_back->time < time_) standby_ = standby_frames;
    return own_ && (fed_back == nullptr || !fed_back->is_fresh_at(time_)) ? &*own_ : fed_back;
  }
  /// Call after it.
  void update(const Candidates& candidates, const Cues& cues) {
    time_ = cues.time;
    if (standby_ == 0) return;
    own_ = fuser_.fuse(candidates, cues, cues.image->size(), settings_).feedback;
    if (--standby_ > 0) return;
    own_.reset();
    fuser_.reset();
  }

 private:
  static constexpr int standby_frames = 30;

  HandFuser fuser_;
  HandFuser::Settings settings_;
  std::optional<LastTracks> own_;
  double time_ = 0;
  int standby_ = 0;  ///< frames for which the private fusion still runs
};

}  // namespace tangible
