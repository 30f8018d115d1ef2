#include "hands/fuse/hand_fuser.hpp"

#include <stdexcept>

#include "core/log.hpp"

namespace tangible {
namespace {

afm::Rules rules_of(HandFuser::Strategy strategy) {
  using Strategy = HandFuser::Strategy;
  const bool all = strategy == Strategy::all;
  return {.propagate = strategy != Strategy::ref,
          .robust_distance = all || strategy == Strategy::prop_rob,
          .reject_by_median = all,
          .adapt_mask = all,
          .reject_by_score = all};
}

}  // namespace

void HandFuser::reset() {
  if (next_id_ > 1) hand_log.info("all hands end: there is a new scene or strategy");
  evidence_ = {};
  paper_ = {};
  paper_id_ = 0;
}

HandFuser::Answer HandFuser::fuse(const Candidates& candidates, const Cues& cues, cv::Size frame,
                                  const Settings& settings) {
  if (settings.strategy != strategy_) reset();
  strategy_ = settings.strategy;
  Answer answer;
  answer.feedback.time = cues.time;
  answer.feedback.max_hands = settings.max_hands;
  if (cues.detections != nullptr) answer.feedback.rejected = cues.detections->rejected;
  if (strategy_ == Strategy::evidence) {
    answer.hands.list =
        evidence_.fuse(candidates.list, cues, bounds_of(frame), settings.max_hands, next_id_);
    answer.feedback.tracks = evidence_.tracks();
    answer.feedback.full = evidence_.count_with_joints() >= settings.max_hands;
  } else {
    fuse_as_in_paper(candidates, cues, settings, answer);
  }
  return answer;
}

void HandFuser::fuse_as_in_paper(const Candidates& candidates, const Cues& cues,
                                 const Settings& settings, Answer& answer) {
  if (cues.macs == nullptr) throw std::invalid_argument("the paper's strategies need MACS's guess");
  const afm::Rules rules = rules_of(strategy_);
  const auto chosen =
      paper_.fuse(candidates.list, *cues.macs, rules, static_cast<float>(settings.min_score));
  answer.feedback.focus = paper_.focus(rules);
  if (!chosen) {
    if (paper_id_ != 0) hand_log.info("hand %d ends: MACS or the detector sees no hand", paper_id_);
    paper_id_ = 0;
    return;
  }
  if (paper_id_ == 0) {
    paper_id_ = next_id_++;
    hand_log.info("hand %d is tracked: MACS and the detector see it", paper_id_);
  }
  answer.hands.list = {{paper_id_, chosen->box, chosen->score}};
  answer.feedback.tracks = {{chosen->box, {}}};
}

}  // namespace tangible
