#include "hands/hand_tracker.hpp"

namespace tangible {

HandTracker::HandTracker(const HandModel& model, const std::optional<PoseModels>& networks)
    : skin_(model.skin), detector_(model) {
  if (networks) finder_.emplace(*networks);
}

Results HandTracker::track(const FrameView& frame, double time, const Settings& settings) {
  const LastTracks* last = last_ ? &*last_ : nullptr;
  const std::shared_ptr<WorkingImage> image = images_.take();
  reader_.read(frame, *image);
  Results results;
  results.attach(image);
  results.attach(
      motion_.segment(*image, last != nullptr ? time - last->time : 1 / usual_frame_rate));
  if (last != nullptr) skin_.learn(*image, Cues::from(results, time), *last);
  results.attach(skin_.segment(*image, results.find<Motion>(), SkinSegmenter::usual_threshold));
  results.attach(particles_.update(*results.find<Skin>(), results.find<Motion>(), {}, {}));
  const Cues cues = Cues::from(results, time);
  const Candidates candidates =
      last == nullptr
          ? detector_.detect(*image, {})
          : detector_.follow(*image, cues, *last, finder_ ? &finder_->refuted() : nullptr, {});
  results.attach(candidates);
  if (finder_)
    results.attach(finder_->look({frame, *image}, cues, &candidates, last, {settings.effort}));
  HandFuser::Answer answer = fuser_.fuse(candidates, Cues::from(results, time), image->size(),
                                         {.max_hands = settings.max_hands});
  last_ = std::move(answer.feedback);
  gestures_.read(answer.hands.list, *cues.motion, time);
  results.attach(std::move(answer.hands));
  return results;
}

void HandTracker::reset() {
  motion_ = {};
  skin_.reset();
  particles_.reset();
  detector_.reset();
  if (finder_) finder_->reset();
  fuser_.reset();
  gestures_ = {};
  last_.reset();
}

}  // namespace tangible
