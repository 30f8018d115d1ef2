#pragma once

#include "chain/stage.hpp"
#include "hands/fuse/hand_fuser.hpp"

namespace tangible {

class AfmFuse : public Stage {
 public:
  static constexpr ElementInfo info{
      "afmfuse", "Hand fusion",
      "Fuses candidates with motion and skin into hands with lasting ids"};

 protected:
  void declare(Parameters& parameters) override {
    parameters.choice("strategy", settings_.strategy, "TangibleFusionStrategy",
                      {{"evidence", "Several smoothed hands, by evidence added up over time"},
                       {"ref", "One hand: the best candidate near shapepf's guess"},
                       {"prop", "As ref, near where the last two positions lead"},
                       {"prop-rob", "As prop, with robust distance weights"},
                       {"all", "As prop-rob, with median and score rejection and mask adaption"}},
                      "How candidates become hands");
    parameters.number("max-hands", settings_.max_hands, 1, 8, "The most hands to report")
        .as_option("max-hands");
    parameters.text("regions", region_types_,
                    "The types of other detectors' regions to take as candidates, with commas "
                    "between; hand if unset. When it is set, acfdetect may be left out");
    parameters.number("min-score", settings_.min_score, 0, 1,
                      "The score below which strategy=all rejects a candidate");
  }
  void start() override { fuser_ = {}; }
  void reset() override { fuser_.reset(); }
  void process(Frame& frame) override {
    const bool has_detections = frame.results().find<NeuralDetections>() != nullptr;
    const Candidates candidates = gather(frame, has_detections);
    if (settings_.strategy != HandFuser::Strategy::evidence) {
      frame.require<MacsHand>("shapepf");
      if (has_detections)
        throw PipelineError("only strategy=evidence follows joints: use it, or remove handpose");
    }
    const Analysis& analysis = frame.analysis();
    auto [hands, feedback] = fuser_.fuse(candidates, Cues::from(frame.results(), analysis.time),
                                         analysis.size, settings_);
    frame.results().attach(std::move(hands));
    frame.feedback().post(std::move(feedback));
  }

 private:
  /// acfdetect's candidates, and the regions of other plugins' detectors.
  Candidates gather(Frame& frame, bool has_detections) const {
    const bool needs_acfdetect = !has_detections && region_types_.empty();
    const auto* own = needs_acfdetect ? &frame.require<Candidates>("acfdetect")
                                      : frame.results().find<Candidates>();
    Candidates all = own != nullptr ? *own : Candidates();
    const std::string types = "," + (region_types_.empty() ? "hand" : region_types_) + ",";
    for (const Region& region : frame.foreign_regions()) {
      if (types.find("," + region.type + ",") != std::string::npos)
        all.list.insert(std::ranges::upper_bound(all.list, region.confidence, std::greater(),
                                                 &Candidate::score),
                        {region.box, region.confidence});
    }
    return all;
  }

  std::string region_types_;
  HandFuser::Settings settings_;
  HandFuser fuser_;
};

}  // namespace tangible
