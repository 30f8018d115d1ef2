#pragma once

#include <optional>

#include "chain/stage.hpp"
#include "hands/cues.hpp"
#include "hands/skin/skin_segmenter.hpp"
#include "hands/stages/hand_model_file.hpp"

namespace tangible {

class SkinSeg : public Stage {
 public:
  static constexpr ElementInfo info{
      "skinseg", "Skin segmentation",
      "Classifies pixels as skin; after macsflow, keeps only the blobs that move"};

 protected:
  void declare(Parameters& parameters) override {
    model_.declare(parameters);
    parameters.number("threshold", threshold_, 0, 1, "The probability above which a pixel is skin");
  }
  void start() override { segmenter_.emplace(model_.load(host()).skin); }
  void reset() override { segmenter_->reset(); }
  void process(Frame& frame) override {
    if (frame.pixels().component_count == 1)
      warn_once("the video is grey and shows no skin, so only the neural engine will find hands");
    if (const auto last = frame.fresh_feedback<HandFeedback>())
      segmenter_->learn(frame.image(), Cues::from(frame.results(), frame.analysis().time), *last);
    frame.results().attach(
        segmenter_->segment(frame.image(), frame.results().find<Motion>(), threshold_));
  }

 private:
  HandModelFile model_;
  double threshold_ = SkinSegmenter::usual_threshold;
  std::optional<SkinSegmenter> segmenter_;
};

}  // namespace tangible
