#pragma once

#include <optional>

#include "chain/stage.hpp"
#include "hands/detect/hand_detector.hpp"
#include "hands/stages/hand_model_file.hpp"

namespace tangible {

class AcfDetect : public Stage {
 public:
  static constexpr ElementInfo info{
      "acfdetect", "Hand detector",
      "Offers scored hand candidates, from aggregated channel features"};

 protected:
  void declare(Parameters& parameters) override {
    model_.declare(parameters);
    parameters.number("max-candidates", settings_.max_candidates, 1, 24,
                      "The most candidates a frame");
    parameters.number("min-size", settings_.min_size, 0.07, 1,
                      "The smallest hand to search for, as a share of the frame's shorter side");
    parameters.flag("verify", settings_.verify,
                    "Let a small network judge the candidates and fit their boxes");
    parameters.flag(
        "full-scan", full_scan_,
        "Search everything in every frame, also when afmfuse says where the hands were");
  }
  void start() override { detector_.emplace(model_.load(host())); }
  void reset() override { detector_->reset(); }
  void process(Frame& frame) override {
    const WorkingImage& image = frame.image();
    if (full_scan_) return frame.results().attach(detector_->detect(image, settings_));
    const auto last = frame.fresh_feedback<HandFeedback>();
    const Cues cues = Cues::from(frame.results(), frame.analysis().time);
    frame.results().attach(last ? detector_->follow(image, cues, *last, settings_)
                                : detector_->detect_in_video(image, cues, settings_));
  }

 private:
  HandModelFile model_;
  bool full_scan_ = false;
  HandDetector::Settings settings_;
  std::optional<HandDetector> detector_;
};

}  // namespace tangible
