#pragma once

#include "chain/stage.hpp"
#include "hands/gesture/gesture_reader.hpp"

namespace tangible {

class HandGesture : public Stage {
 public:
  static constexpr ElementInfo info{
      "handgesture", "Hand gestures",
      "Recognises swipes and, where there are joints, pinch, point, open hand and fist"};

 protected:
  void reset() override { reader_ = {}; }
  void process(Frame& frame) override {
    Hands hands = frame.require<Hands>("afmfuse");
    reader_.read(hands.list, frame.require<Motion>("macsflow"), frame.analysis().time);
    frame.results().attach(std::move(hands));
  }

 private:
  GestureReader reader_;
};

}  // namespace tangible
