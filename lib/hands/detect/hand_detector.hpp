#pragma once

#include <vector>

#include "detect/scanner.hpp"
#include "hands/cues.hpp"
#include "hands/detect/score_adapter.hpp"
#include "hands/detect/verifier.hpp"
#include "hands/hand_model.hpp"

namespace tangible {

/// Offers the best places for hands: the cascade proposes, and the verifier judges the likeliest.
class HandDetector {
 public:
  struct Settings {
    int max_candidates = 10;
    double min_size = 0.1;  ///< of a hand, over the frame's shorter side
    bool verify = true;
  };

  explicit HandDetector(const HandModel& model)
      : cascade_(model.cascade), verifier_(model.verifier) {}

  /// Searches the whole frame at every scale.
  Candidates detect(const WorkingImage& image, const Settings& settings);

  /// As that, and looks again where its last call found a hand. The cascade misses many.
  Candidates detect_in_video(const WorkingImage& image, const Cues& cues, const Settings& settings);

  /// For a fraction of that: looks again at the last tracks, scans some of the scales in turn,
  /// and verifies the few proposals that the cues favour. It learns from the tracks that the
  /// networks confirmed and the places that they rejected.
  Candidates follow(const WorkingImage& image, const Cues& cues, const HandFeedback& last,
                    const Settings& settings);

  void reset();

 private:
  /// `truth` is given where the networks know it.
  Candidate verify(const WorkingImage& image, const Box& proposal, std::optional<bool> truth = {});
  std::vector<Candidate> propose(const WorkingImage& image, std::span<const int> scales);
  [[nodiscard]] float priority(const Candidate& proposal, const Cues& cues) const;

  acf::Cascade cascade_;
  acf::Scanner scanner_;
  Verifier verifier_;
  ScoreAdapter adapter_;
  Candidates previous_;
  Places dismissed_;
  std::optional<double> time_;
  unsigned turn_ = 0;
  int rested_ = 0;  ///< frames since the last scan
  int looks_ = 0;   ///< by the verifier, in this frame
};

}  // namespace tangible
