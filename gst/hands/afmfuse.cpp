#include "common/analyser.hpp"
#include "elements.hpp"
#include "hands/fuse/hand_fuser.hpp"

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
    properties.text("regions", region_types_,
                    "The types of other detectors' regions to take as candidates, with commas "
                    "between; hand if unset. When it is set, acfdetect may be left out");
    properties.number("min-score", settings_.min_score, 0, 1,
                      "The score below which strategy=all rejects a candidate");
  }
  void start() override { fuser_ = {}; }
  void forget() override { fuser_.reset(); }
  void analyse(Frame& frame) override {
    const bool has_sightings = frame.results().find<Sightings>() != nullptr;
    const Candidates candidates = gather(frame, has_sightings);
    if (settings_.strategy != HandFuser::Strategy::evidence) {
      frame.require<MacsHand>("shapepf");
      if (has_sightings)
        throw PipelineError("only strategy=evidence follows joints: use it, or remove handpose");
    }
    const Analysis& analysis = frame.analysis();
    auto [hands, feedback] = fuser_.fuse(candidates, Cues::from(frame.results(), analysis.time),
                                         analysis.size, settings_);
    frame.results().attach(std::move(hands));
    frame.feedback().post(std::move(feedback));
  }

  /// acfdetect's candidates, and the regions of other plugins' detectors.
  Candidates gather(Frame& frame, bool has_sightings) const {
    const bool needs_acfdetect = !has_sightings && region_types_.empty();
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

}  // namespace

bool enrol_afmfuse(GstPlugin* plugin) { return Element::enrol<AfmFuse>(plugin); }

}  // namespace tangible
