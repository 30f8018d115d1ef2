#include <optional>

#include "common/source.hpp"
#include "elements.hpp"
#include "hands/scene/hand_scene.hpp"

namespace tangible {
namespace {

class TrackTestSrc : public Source {
 public:
  static constexpr ElementInfo info{"tracktestsrc", "Tracking test source",
                                    "Generates scenes with exact truth"};

 private:
  enum class Pattern { hands };

  void declare(Properties& properties) override {
    constexpr auto when_stopped = Properties::Changes::when_stopped;
    properties.choice("pattern", pattern_, "TangibleTestPattern",
                      {{"hands", "Hands over a desk, from a head camera"}}, "The scene");
    properties.number("seed", settings_.seed, 0, G_MAXINT, "Picks the desk, the skin and the paths",
                      when_stopped);
    properties.number("hands", settings_.hands, 0, 4, "The number of hands", when_stopped);
    properties.flag("truth", truth_, "Attach the truth as a tracker would attach its results");
  }
  void start() override { scene_.emplace(settings_); }
  cv::Mat3b draw(double time, cv::Size size, const std::function<Frame()>& frame) override {
    HandScene::Shot shot = scene_->render(time, size);
    if (truth_) {
      const FrameScale to_analysis(size, frame().analysis().size);
      for (Hand& hand : shot.hands) hand.box = to_analysis(hand.box);
      frame().results().attach(Hands{std::move(shot.hands)});
    }
    return shot.rgb;
  }

  Pattern pattern_ = Pattern::hands;
  HandScene::Settings settings_;
  bool truth_ = false;
  std::optional<HandScene> scene_;
};

}  // namespace

bool enrol_tracktestsrc(GstPlugin* plugin) { return Element::enrol<TrackTestSrc>(plugin); }

}  // namespace tangible
