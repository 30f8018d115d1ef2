#pragma once

#include "chain/stage.hpp"
#include "hands/particles/shape_filter.hpp"

namespace tangible {

class ShapePf : public Stage {
 public:
  static constexpr ElementInfo info{"shapepf", "Shape particle filter",
                                    "Follows one hand in skinseg's mask"};

 protected:
  void declare(Parameters& parameters) override {
    parameters.number("particles", settings_.particles, 10, 10000, "The number of particles");
    parameters.number("visible-share", settings_.visible_share, 0, 1,
                      "The share of skin around the particles above which a hand is visible");
  }
  void start() override { filter_ = {}; }
  void reset() override { filter_.reset(); }
  void process(Frame& frame) override {
    const auto last = frame.fresh_feedback<HandFeedback>();
    frame.results().attach(filter_.update(frame.require<Skin>("skinseg"),
                                          frame.results().find<Motion>(),
                                          last ? last->focus : std::nullopt, settings_));
  }

 private:
  ShapeFilter::Settings settings_;
  ShapeFilter filter_;
};

}  // namespace tangible
