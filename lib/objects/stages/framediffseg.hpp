#pragma once

#include "chain/stage.hpp"
#include "objects/change/change_segmenter.hpp"

namespace tangible {

class FrameDiffSeg : public Stage {
 public:
  static constexpr ElementInfo info{
      "framediffseg", "Moving regions",
      "Finds what moves before a fixed camera, from the difference between frames"};

 protected:
  void declare(Parameters& parameters) override {
    parameters.number("noise-floor", settings_.noise_floor, 1, 128,
                      "The difference in grey levels that is always noise");
    parameters.number("min-corners", settings_.min_corners, 0, 10000,
                      "The fewest corners that a region may have");
    parameters.number("max-corners", settings_.max_corners, 0, 10000,
                      "The most corners that a region may have");
    parameters.number("hold", settings_.hold, 0, 3600,
                      "Seconds until a thing that has stopped joins the background");
  }
  void reset() override { segmenter_ = {}; }
  void process(Frame& frame) override {
    const Analysis& analysis = frame.analysis();
    frame.results().attach(
        segmenter_.segment(frame.pixels(), analysis.size, analysis.step, settings_));
  }

 private:
  ChangeSegmenter::Settings settings_;
  ChangeSegmenter segmenter_;
};

}  // namespace tangible
