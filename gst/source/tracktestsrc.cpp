#include <optional>

#include "common/source.hpp"
#include "elements.hpp"
#include "hands/scene/hand_scene.hpp"
#include "objects/scene/table_scene.hpp"
#include "objects/scene/toys.hpp"

namespace tangible {
namespace {

std::vector<KnownObject> numbered_toys() {
  ObjectModel model{make_toys(), {}};
  model.number_objects();
  return model.objects;
}

class TrackTestSrc : public Source {
 public:
  static constexpr ElementInfo info{"tracktestsrc", "Tracking test source",
                                    "Generates scenes with exact truth"};

 private:
  enum class Pattern { hands, table };

  void declare(Parameters& parameters) override {
    parameters
        .choice("pattern", pattern_, "TangibleTestPattern",
                {{"hands", "Hands over a desk, from a head camera"},
                 {"table", "Objects on a table, from a fixed camera"}},
                "The scene")
        .read_at_start();
    parameters.file("model", model_,
                    "For pattern=table: a file from 'tangible train-objects' whose objects to "
                    "show, in place of the toys");
    parameters.number("seed", settings_.seed, 0, G_MAXINT, "Picks the table, the paths and more")
        .read_at_start();
    parameters
        .number("hands", settings_.hands, 0, 4,
                "The number of hands; pattern=table shows one at most")
        .read_at_start();
    parameters.flag("gestures", settings_.gestures,
                    "For pattern=hands: one hand performs each gesture in turn, over 20 seconds");
    parameters.flag("truth", truth_, "Attach the truth as a tracker would attach its results");
  }
  void start() override {
    hands_.reset();
    table_.reset();
    if (pattern_ == Pattern::hands) {
      hands_.emplace(settings_);
    } else {
      table_.emplace(model_.empty() ? numbered_toys() : ObjectModel::load(model_).objects,
                     settings_.seed, settings_.hands > 0);
    }
  }
  cv::Mat3b draw(double time, cv::Size size, const std::function<BufferFrame()>& frame) override {
    if (table_) {
      const TableScene::Shot shot = table_->render(time, size);
      if (truth_)
        frame().results().attach(describe_objects(shot.placed, shot.camera, frame().analysis().size,
                                                  usual_pointer_reach));
      return shot.rgb;
    }
    HandScene::Shot shot = hands_->render(time, size);
    if (truth_) {
      const Rescale to_analysis(size, frame().analysis().size);
      for (Hand& hand : shot.hands) hand.box = to_analysis(hand.box);
      frame().results().attach(Hands{std::move(shot.hands)});
    }
    return shot.rgb;
  }

  std::string model_;
  Pattern pattern_ = Pattern::hands;
  HandScene::Settings settings_;
  bool truth_ = false;
  std::optional<HandScene> hands_;
  std::optional<TableScene> table_;
};

}  // namespace

bool register_tracktestsrc(GstPlugin* plugin) {
  return Element::register_kind<TrackTestSrc>(plugin);
}

}  // namespace tangible
