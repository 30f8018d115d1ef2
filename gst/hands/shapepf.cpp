#include "common/analyser.hpp"
#include "elements.hpp"
#include "hands/particles/shape_filter.hpp"

namespace tangible {
namespace {

class ShapePf : public Analyser {
 public:
  static constexpr ElementInfo info{"shapepf", "Shape particle filter",
                                    "Follows one hand in skinseg's mask"};

 private:
  void declare(Properties& properties) override {
    properties.number("particles", settings_.particles, 10, 10000, "The number of particles");
    properties.number("visible-share", settings_.visible_share, 0, 1,
                      "The share of skin around the particles above which a hand is visible");
  }
  void start() override { filter_ = {}; }
  void forget() override { filter_.reset(); }
  void analyse(Frame& frame) override {
    const Results latest = frame.feedback().latest();
    const auto* last = latest.find<LastTracks>();
    const bool fresh =
        last != nullptr && last->is_fresh_at(frame.analysis().time - frame.analysis().step);
    MacsHand hand = filter_.update(frame.require<Skin>("skinseg"), frame.results().find<Motion>(),
                                   fresh ? last->focus : std::nullopt, settings_);
    Hands hands;
    if (hand.visible) hands.list = {{hand.id, hand.box, std::min(1.0F, hand.skin_share)}};
    frame.results().attach(std::move(hands));
    frame.results().attach(std::move(hand));
  }

  ShapeFilter::Settings settings_;
  ShapeFilter filter_;
};

}  // namespace

bool enrol_shapepf(GstPlugin* plugin) { return Element::enrol<ShapePf>(plugin); }

}  // namespace tangible
