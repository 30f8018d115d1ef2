#include <optional>

#include "common/analyser.hpp"
#include "elements.hpp"
#include "hands/fuse/recent_tracks.hpp"
#include "hands/pose/pose_finder.hpp"

namespace tangible {
namespace {

class HandPose : public Analyser {
 public:
  static constexpr ElementInfo info{
      "handpose", "Hand joints",
      "Offers hands with 21 joints, from palm and landmark networks that run only when needed"};

 private:
  void declare(Properties& properties) override {
    properties.choice("engine", engine_, "TangibleHandEngine",
                      {{"auto", "Neural if its models are installed, and otherwise classic"},
                       {"classic", "No networks and no joints, with nothing to download"},
                       {"neural", "With the networks from 'tangible get-models'"}},
                      "Whether the palm and landmark networks run",
                      Properties::Changes::when_stopped);
    properties.file("models", models_,
                    "The folder of the networks, in place of the one in the user's data folder");
    properties.number("effort", settings_.effort, 0.01, 1,
                      "Trades CPU for accuracy: the most work, as a share of running the networks "
                      "on every frame");
  }
  void start() override {
    finder_.reset();
    if (const auto networks = PoseModels::for_engine(engine_, models_)) finder_.emplace(*networks);
    if (engine_ == HandEngine::automatic) announce_engine();
  }

  void announce_engine() {
    const std::filesystem::path folder = PoseModels::folder_for(models_);
    std::string choice = "Tracking hands with the neural engine";
    if (!finder_) {
      choice = "Tracking hands with the classic engine, as ";
      choice += Inference::available
                    ? folder.string() + " has no networks. For joints and better tracking, run: " +
                          PoseModels::command_to_fill(folder)
                    : "this build has no XNNPACK";
    }
    // gst-launch-1.0 prints only the second text of such a message.
    gst_element_message_full(object(), GST_MESSAGE_INFO, GST_RESOURCE_ERROR,
                             GST_RESOURCE_ERROR_SETTINGS, g_utf8_make_valid(choice.c_str(), -1),
                             g_utf8_make_valid(choice.c_str(), -1), "", info.name, 0);
  }
  void forget() override {
    if (finder_) finder_->reset();
    tracks_ = {};
  }
  void analyse(Frame& frame) override {
    if (!finder_) return;
    const Results latest = frame.feedback().latest();
    const FramePair pair{frame.pixels(), frame.image()};
    // With no fusion to carry hands from look to look, each frame must show them all.
    const auto* fed_back = latest.find<LastTracks>();
    const bool fused = fed_back != nullptr || is_followed_by("afmfuse");
    const PoseFinder::Settings settings = fused ? settings_ : PoseFinder::Settings{1};
    const double time = frame.analysis().time;
    const auto* candidates = frame.results().find<Candidates>();
    frame.results().attach(finder_->look(pair, Cues::from(frame.results(), time), candidates,
                                         tracks_.choose(fed_back), settings));
    const LastTracks* own = tracks_.update(candidates != nullptr ? *candidates : Candidates(),
                                           Cues::from(frame.results(), time));
    if (fused && own != nullptr) frame.feedback().post(StandInTracks{*own});
    frame.feedback().post(finder_->refuted());
  }

  HandEngine engine_ = HandEngine::neural;
  std::string models_;
  PoseFinder::Settings settings_;
  std::optional<PoseFinder> finder_;
  RecentTracks tracks_;
};

}  // namespace

bool enrol_handpose(GstPlugin* plugin) { return Element::enrol<HandPose>(plugin); }

}  // namespace tangible
