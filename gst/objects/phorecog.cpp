#include <optional>

#include "common/analyser.hpp"
#include "common/neighbours.hpp"
#include "elements.hpp"
#include "objects/object_finder.hpp"
#include "objects/object_model.hpp"

namespace tangible {
namespace {

class PhoRecog : public Analyser {
 public:
  static constexpr ElementInfo info{
      "phorecog", "Object recognition",
      "Says which enrolled object is where, and passes its model on to phopose"};

 private:
  void declare(Properties& properties) override {
    properties.file("model", model_, "A file from 'tangible train-objects'");
    properties.number("threshold", settings_.threshold, 0, 1,
                      "The probability above which an object is listed as recognised");
    properties.number("min-size", settings_.min_size, 0.03, 1,
                      "The smallest object to scan for, as a share of the frame's shorter side");
    properties.flag(
        "scan", settings_.scan,
        "Also search outside framediffseg's regions, which finds objects that lie still");
    properties.flag("stills", settings_.stills,
                    "Take each frame as a photo: search all of it, and judge it alone");
  }
  void start() override {
    if (model_.empty())
      throw PipelineError("there is no model: set model= to a file from 'tangible train-objects'");
    finder_.emplace(std::make_shared<ObjectModel>(ObjectModel::load(model_)));
  }
  void accept(const GstVideoInfo& /*info*/) override {
    if (is_mirrored_beyond(sink_pad()))
      warn(
          "a videoflip mirrors the video, and objects then differ from their meshes: flip after "
          "trackoverlay instead");
  }
  void forget() override { finder_->reset(); }
  void analyse(Frame& frame) override {
    if (!settings_.scan) frame.require<Change>("framediffseg");
    const Results latest = frame.feedback().latest();
    const Analysis& analysis = frame.analysis();
    const auto image = [&]() -> const WorkingImage& { return frame.image(); };
    frame.results().attach(
        finder_->find({&frame.pixels(), image, analysis.size, analysis.time,
                       frame.results().find<Change>(), latest.find<LastObjects>()},
                      settings_));
  }

  std::string model_;
  SearchSettings settings_;
  std::optional<ObjectFinder> finder_;
};

}  // namespace

bool enrol_phorecog(GstPlugin* plugin) { return Element::enrol<PhoRecog>(plugin); }

}  // namespace tangible
