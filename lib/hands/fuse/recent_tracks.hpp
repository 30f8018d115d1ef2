#pragma once

#include "core/results.hpp"
#include "hands/fuse/hand_fuser.hpp"

namespace tangible {

/// What a stage feeds back in the fusion's place, while that is late.
struct StandInTracks {
  LastTracks tracks;
};

/// The newest tracks that were fed back. Null if there are none.
inline const LastTracks* newest_tracks(const Results& fed_back) {
  const auto* fused = fed_back.find<LastTracks>();
  const auto* stand_in = fed_back.find<StandInTracks>();
  return stand_in != nullptr && (fused == nullptr || stand_in->tracks.time > fused->time)
             ? &stand_in->tracks
             : fused;
}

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

  /// Call after it. Returns the private fusion's answer, or null while that rests.
  const LastTracks* update(const Candidates& candidates, const Cues& cues) {
    time_ = cues.time;
    if (standby_ == 0) return nullptr;
    if (--standby_ > 0) {
      own_ = fuser_.fuse(candidates, cues, cues.image->size(), settings_).feedback;
      return &*own_;
    }
    own_.reset();
    fuser_.reset();
    return nullptr;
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
