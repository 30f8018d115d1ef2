#include "common/analyser.hpp"
#include "elements.hpp"
#include "hands/gesture/gesture_reader.hpp"

namespace tangible {
namespace {

class HandGesture : public Analyser {
 public:
  static constexpr ElementInfo info{
      "handgesture", "Hand gestures",
      "Recognises swipes and, where there are joints, pinch, point, open hand and fist"};

 private:
  void forget() override { reader_ = {}; }
  void analyse(Frame& frame) override {
    Hands hands = frame.require<Hands>("afmfuse");
    reader_.read(hands.list, frame.require<Motion>("macsflow"), frame.analysis().time);
    frame.results().attach(std::move(hands));
  }

  GestureReader reader_;
};

}  // namespace

bool enrol_handgesture(GstPlugin* plugin) { return Element::enrol<HandGesture>(plugin); }

}  // namespace tangible
