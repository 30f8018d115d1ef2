#include "trackers/chains.hpp"

#include "hands/stages/acfdetect.hpp"
#include "hands/stages/afmfuse.hpp"
#include "hands/stages/handgesture.hpp"
#include "hands/stages/handpose.hpp"
#include "hands/stages/macsflow.hpp"
#include "hands/stages/shapepf.hpp"
#include "hands/stages/skinseg.hpp"
#include "interaction/holds.hpp"
#include "objects/stages/framediffseg.hpp"
#include "objects/stages/phopose.hpp"
#include "objects/stages/phorecog.hpp"

namespace tangible {
namespace {

using Role = StageKind::Role;

/// Either tracker may come second, and that one says which hand holds which object.
template <class Owner>
class WithHolds : public Owner {
  void process(Frame& frame) override {
    Owner::process(frame);
    note_holds(frame.results(), frame.feedback());
  }
};

}  // namespace

const ChainKind& hand_chain() {
  static const ChainKind chain{
      {"handtracker", "Hand tracker", "Tracks hands, with their joints and gestures"},
      {
          StageKind::of<MacsFlow>(),
          StageKind::of<SkinSeg>(),
          StageKind::of<ShapePf>(Role::optional),
          StageKind::of<AcfDetect>(),
          StageKind::of<HandPose>(),
          StageKind::of<WithHolds<AfmFuse>>(Role::owns_hands),
          StageKind::of<HandGesture>(),
      }};
  return chain;
}

const ChainKind& object_chain() {
  static const ChainKind chain{
      {"photracker", "Object tracker", "Tracks enrolled objects in six degrees of freedom"},
      {
          StageKind::of<FrameDiffSeg>(),
          StageKind::of<PhoRecog>(),
          StageKind::of<WithHolds<PhoPose>>(Role::owns_objects),
      }};
  return chain;
}

}  // namespace tangible
