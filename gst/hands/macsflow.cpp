#include "common/analyser.hpp"
#include "elements.hpp"
#include "hands/motion/motion_segmenter.hpp"

namespace tangible {
namespace {

class MacsFlow : public Analyser {
 public:
  static constexpr ElementInfo info{
      "macsflow", "Moving foreground",
      "Finds what moves against the camera, by clustering optical flow"};

 private:
  void forget() override { segmenter_ = {}; }
  void analyse(Frame& frame) override {
    frame.results().attach(segmenter_.segment(frame.image(), frame.analysis().step));
  }

  MotionSegmenter segmenter_;
};

}  // namespace

bool enrol_macsflow(GstPlugin* plugin) { return Element::enrol<MacsFlow>(plugin); }

}  // namespace tangible
