#pragma once

#include "chain/stage.hpp"
#include "hands/motion/motion_segmenter.hpp"

namespace tangible {

class MacsFlow : public Stage {
 public:
  static constexpr ElementInfo info{
      "macsflow", "Moving foreground",
      "Finds what moves against the camera, by clustering optical flow"};

 protected:
  void reset() override { segmenter_ = {}; }
  void process(Frame& frame) override {
    frame.results().attach(segmenter_.segment(frame.image(), frame.analysis().step));
  }

 private:
  MotionSegmenter segmenter_;
};

}  // namespace tangible
