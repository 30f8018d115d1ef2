#pragma once

#include <optional>

#include "hands/fuse/evidence_fusion.hpp"
#include "hands/fuse/paper_fusion.hpp"

namespace tangible {

/// The one owner of the hands' ids and lifetimes.
class HandFuser {
 public:
  /// All but `evidence` are the paper's: they follow one hand, and need MACS's guess.
  enum class Strategy { evidence, ref, prop, prop_rob, all };

  struct Settings {
    Strategy strategy = Strategy::evidence;
    int max_hands = 2;
    double min_score = 0.5;  ///< of a candidate, for Strategy::all
  };

  struct Answer {
    Hands hands;
    HandFeedback feedback;
  };

  Answer fuse(const Candidates& candidates, const Cues& cues, cv::Size frame,
              const Settings& settings);
  /// Forgets the tracks. Their ids are not given out again.
  void reset();

 private:
  void fuse_as_in_paper(const Candidates& candidates, const Cues& cues, const Settings& settings,
                        Answer& answer);

  Strategy strategy_ = Strategy::evidence;
  EvidenceFusion evidence_;
  afm::PaperFusion paper_;
  int paper_id_ = 0;
  int next_id_ = 1;
};

}  // namespace tangible
