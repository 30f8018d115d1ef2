#include "common/analyser.hpp"
#include "hands/fuse/hand_fuser.hpp"
#include "hands/hand_elements.hpp"

namespace tangible {
namespace {

class AfmFuse : public Analyser {
 public:
  static constexpr ElementInfo info{
      "afmfuse", "Hand fusion",
      "Fuses candidates with motion and skin into hands with lasting ids"};

 private:
  void declare(Properties& properties) override {
    properties.choice("strategy", settings_.strategy, "TangibleFusionStrategy",
                      {{"evidence", "Several smoothed hands, by evidence added up over time"},
                       {"ref", "One hand: the best candidate near shapepf's guess"},
                       {"prop", "As ref, near where the last two positions lead"},
                       {"prop-rob", "As prop, with robust distance weights"},
                       {"all", "As prop-rob, with median and score rejection and mask adaption"}},
                      "How candidates become hands");
    properties.number("max-hands", settings_.max_hands, 1, 8, "The most hands to report");
    properties.number("min-score", settings_.min_score, 0, 1,
                      "The score below which strategy=all rejects a candidate");
  }
  void start() override { fuser_ = {}; }
  void forget() override { fuser_.reset(); }
  void analyse(Frame& frame) override {
    const auto& candidates = frame.require<Candidates>("acfdetect");
    if (settings_.strategy != HandFuser::Strategy::evidence) frame.require<MacsHand>("shapepf");
    const Analysis& analysis = frame.analysis();
    auto [hands, feedback] = fuser_.fuse(candidates, Cues::from(frame.results(), analysis.time),
                                         analysis.size, settings_);
    frame.results().attach(std::move(hands));
    frame.feedback().post(std::move(feedback));
  }

  HandFuser::Settings settings_;
  HandFuser fuser_;
};

}  // namespace

bool enrol_afmfuse(GstPlugin* plugin) { return Element::enrol<AfmFuse>(plugin); }

}  // namespace tangible
