#pragma once

#include <optional>

#include "chain/stage.hpp"
#include "hands/pose/joint_finder.hpp"

namespace tangible {

class HandPose : public Stage {
 public:
  static constexpr ElementInfo info{
      "handpose", "Hand joints",
      "Offers hands with 21 joints, from palm and landmark networks that run only when needed"};

 protected:
  void declare(Parameters& parameters) override {
    parameters
        .choice("engine", engine_, "TangibleHandEngine",
                {{"auto", "Neural if its models are installed, and otherwise classic"},
                 {"classic", "No networks and no joints, with nothing to download"},
                 {"neural", "With the networks from 'tangible get-models'"}},
                "Whether the palm and landmark networks run")
        .read_at_start()
        .as_option("engine", static_cast<int>(HandEngine::automatic));
    parameters
        .file("models", models_,
              "The folder of the networks, in place of the one in the user's data folder")
        .as_option("networks");
    parameters
        .number("effort", settings_.effort, 0.01, 1,
                "Trades CPU for accuracy: the most work, as a share of running the networks "
                "on every frame")
        .as_option("effort");
  }
  void start() override {
    finder_.reset();
    if (const auto networks = PoseModels::for_engine(engine_, models_)) finder_.emplace(*networks);
    if (engine_ == HandEngine::automatic) host().tell(Host::Level::info, announcement());
  }
  void reset() override {
    if (finder_) finder_->reset();
  }
  void process(Frame& frame) override {
    if (!finder_) return;
    const FramePair pair{frame.pixels(), frame.image()};
    frame.results().attach(finder_->look(pair, Cues::from(frame.results(), frame.analysis().time),
                                         frame.results().find<Candidates>(),
                                         frame.fresh_feedback<HandFeedback>().get(), settings_));
  }

 private:
  [[nodiscard]] std::string announcement() const {
    if (finder_) return "Tracking hands with the neural engine";
    const std::filesystem::path folder = PoseModels::folder_for(models_);
    return "Tracking hands with the classic engine, as " +
           (Inference::available
                ? folder.string() + " has no networks. For joints and better tracking, run: " +
                      PoseModels::command_to_fill(folder)
                : "this build has no XNNPACK");
  }

  HandEngine engine_ = HandEngine::neural;
  std::string models_;
  JointFinder::Settings settings_;
  std::optional<JointFinder> finder_;
};

}  // namespace tangible
