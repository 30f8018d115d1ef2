#pragma once

#include <optional>

#include "chain/stage.hpp"
#include "objects/object_finder.hpp"
#include "objects/object_model.hpp"

namespace tangible {

class PhoRecog : public Stage {
 public:
  static constexpr ElementInfo info{
      "phorecog", "Object recognition",
      "Says which enrolled object is where, and passes its model on to phopose"};

 protected:
  void declare(Parameters& parameters) override {
    parameters.file("model", model_, "A file from 'tangible train-objects'").as_option("objects");
    parameters.number("threshold", settings_.threshold, 0, 1,
                      "The probability above which an object is listed as recognised");
    parameters.number("min-size", settings_.min_size, 0.03, 1,
                      "The smallest object to scan for, as a share of the frame's shorter side");
    parameters.flag(
        "scan", settings_.scan,
        "Also search outside framediffseg's regions, which finds objects that lie still");
    parameters
        .flag("stills", settings_.stills,
              "Take each frame as a photo: search all of it, and judge it alone")
        .as_option("stills");
  }
  void start() override {
    if (model_.empty())
      throw PipelineError("there is no model: set model= to a file from 'tangible train-objects'");
    checked_mirror_ = false;
    finder_.emplace(std::make_shared<ObjectModel>(ObjectModel::load(model_)));
  }
  void reset() override { finder_->reset(); }
  void process(Frame& frame) override {
    if (!settings_.scan) frame.require<Change>("framediffseg");
    if (!std::exchange(checked_mirror_, true) && frame.is_mirrored())
      warn_once(
          "a videoflip mirrors the video, and objects then differ from their meshes: flip after "
          "trackoverlay instead");
    const auto last = frame.feedback().latest<ObjectFeedback>();
    const Analysis& analysis = frame.analysis();
    const auto image = [&]() -> const WorkingImage& { return frame.image(); };
    frame.results().attach(finder_->find(
        {&frame.pixels(), image, analysis.size, analysis.time, frame.results().find<Change>(),
         last.get(), !frame.fresh_feedback<ObjectFeedback>()},
        settings_));
  }

 private:
  std::string model_;
  SearchSettings settings_;
  bool checked_mirror_ = false;
  std::optional<ObjectFinder> finder_;
};

}  // namespace tangible
