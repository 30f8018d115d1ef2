#include <optional>

#include "common/analyser.hpp"
#include "common/shipped_models.hpp"
#include "elements.hpp"
#include "hands/detect/hand_detector.hpp"
#include "hands/fuse/recent_tracks.hpp"

namespace tangible {
namespace {

class AcfDetect : public Analyser {
 public:
  static constexpr ElementInfo info{
      "acfdetect", "Hand detector",
      "Offers scored hand candidates, from aggregated channel features"};

 private:
  void declare(Properties& properties) override {
    properties.file("model", model_,
                    "A file from 'tangible train-hands', in place of the shipped one");
    properties.number("max-candidates", settings_.max_candidates, 1, 24,
                      "The most candidates a frame");
    properties.number("min-size", settings_.min_size, 0.07, 1,
                      "The smallest hand to search for, as a share of the frame's shorter side");
    properties.flag("verify", settings_.verify,
                    "Let a small network judge the candidates and fit their boxes");
    properties.flag(
        "full-scan", full_scan_,
        "Search everything in every frame, also when afmfuse says where the hands were");
  }
  void start() override {
    detector_.emplace(HandModel::load(model_path(model_, HandModel::shipped_name)));
  }
  void forget() override {
    detector_->reset();
    tracks_ = {};
  }
  void analyse(Frame& frame) override {
    const WorkingImage& image = frame.image();
    const Results latest = frame.feedback().latest();
    const LastTracks* fed_back = newest_tracks(latest);
    if (full_scan_ || (fed_back == nullptr && !is_followed_by("afmfuse")))
      return frame.results().attach(detector_->detect(image, settings_));
    const LastTracks* last = tracks_.choose(fed_back);
    const Cues cues = Cues::from(frame.results(), frame.analysis().time);
    frame.results().attach(
        last == nullptr ? detector_->detect(image, settings_)
                        : detector_->follow(image, cues, *last, latest.find<Refuted>(), settings_));
    tracks_.update(*frame.results().find<Candidates>(), cues);
  }

  std::string model_;
  bool full_scan_ = false;
  HandDetector::Settings settings_;
  std::optional<HandDetector> detector_;
  RecentTracks tracks_;
};

}  // namespace

bool enrol_acfdetect(GstPlugin* plugin) { return Element::enrol<AcfDetect>(plugin); }

}  // namespace tangible
