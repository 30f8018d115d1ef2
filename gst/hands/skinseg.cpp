#include <optional>

#include "common/analyser.hpp"
#include "common/shipped_models.hpp"
#include "elements.hpp"
#include "hands/cues.hpp"
#include "hands/fuse/recent_tracks.hpp"
#include "hands/hand_model.hpp"
#include "hands/skin/skin_segmenter.hpp"

namespace tangible {
namespace {

class SkinSeg : public Analyser {
 public:
  static constexpr ElementInfo info{
      "skinseg", "Skin segmentation",
      "Classifies pixels as skin; after macsflow, keeps only the blobs that move"};

 private:
  void declare(Properties& properties) override {
    properties.file("model", model_,
                    "A file from 'tangible train-hands', in place of the shipped one");
    properties.number("threshold", threshold_, 0, 1, "The probability above which a pixel is skin");
  }
  void accept(const GstVideoInfo& info) override {
    if (GST_VIDEO_INFO_IS_GRAY(&info))
      warn("the video is grey and shows no skin, so only the neural engine will find hands");
  }
  void start() override {
    segmenter_.emplace(HandModel::load(model_path(model_, HandModel::shipped_name)).skin);
  }
  void forget() override { segmenter_->reset(); }
  void analyse(Frame& frame) override {
    const Results latest = frame.feedback().latest();
    if (const auto* last = newest_tracks(latest))
      segmenter_->learn(frame.image(), Cues::from(frame.results(), frame.analysis().time), *last);
    frame.results().attach(
        segmenter_->segment(frame.image(), frame.results().find<Motion>(), threshold_));
  }

  std::string model_;
  double threshold_ = SkinSegmenter::usual_threshold;
  std::optional<SkinSegmenter> segmenter_;
};

}  // namespace

bool enrol_skinseg(GstPlugin* plugin) { return Element::enrol<SkinSeg>(plugin); }

}  // namespace tangible
