#include "common/analyser.hpp"
#include "elements.hpp"
#include "objects/change/change_segmenter.hpp"

namespace tangible {
namespace {

class FrameDiffSeg : public Analyser {
 public:
  static constexpr ElementInfo info{
      "framediffseg", "Moving regions",
      "Finds what moves before a fixed camera, from the difference between frames"};

 private:
  void declare(Properties& properties) override {
    properties.number("noise-floor", settings_.noise_floor, 1, 128,
                      "The difference in grey levels that is always noise");
    properties.number("min-corners", settings_.min_corners, 0, 10000,
                      "The fewest corners that a region may have");
    properties.number("max-corners", settings_.max_corners, 0, 10000,
                      "The most corners that a region may have");
    properties.number("hold", settings_.hold, 0, 3600,
                      "Seconds until a thing that has stopped joins the background");
  }
  void forget() override { segmenter_ = {}; }
  void analyse(Frame& frame) override {
    const Analysis& analysis = frame.analysis();
    frame.results().attach(
        segmenter_.segment(frame.pixels(), analysis.size, analysis.step, settings_));
  }

  ChangeSegmenter::Settings settings_;
  ChangeSegmenter segmenter_;
};

}  // namespace

bool enrol_framediffseg(GstPlugin* plugin) { return Element::enrol<FrameDiffSeg>(plugin); }

}  // namespace tangible
