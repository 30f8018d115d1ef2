#pragma once

#include <vector>

#include "hands/fuse/smooth_track.hpp"

namespace tangible {

/// Follows several hands. Each track adds up the evidence of the detector, motion and skin over
/// time; it is reported once that is high, and lives through misses until it is spent.
class EvidenceFusion {
 public:
  /// `next_id` is counted up for each track that is first reported.
  std::vector<Hand> fuse(const std::vector<Candidate>& candidates, const Cues& cues,
                         const Box& frame, int max_hands, int& next_id);

  [[nodiscard]] std::vector<LastTracks::Track> tracks() const;

 private:
  struct Track {
    SmoothTrack path;
    float evidence = 0;
    float moved = 0;  ///< how surely it has moved against the background, from 0 to 1
    int id = 0;
  };

  /// Per track, its candidate or null.
  [[nodiscard]] std::vector<const Candidate*> match(const std::vector<Candidate>& candidates) const;
  static void weigh(Track& track, float score, const Cues& cues, float frames);
  void prune(const Box& frame, int max_hands);

  std::vector<Track> tracks_;
  std::optional<double> time_;
};

}  // namespace tangible
