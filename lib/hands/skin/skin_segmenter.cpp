#include "hands/skin/skin_segmenter.hpp"

#include "hands/cues.hpp"
#include "image/masks.hpp"

namespace tangible {

void SkinSegmenter::learn(const WorkingImage& image, const Cues& cues, const HandFeedback& last) {
  constexpr float frames_between_lessons = 4;
  const float frames = usual_frames_between(time_, cues.time);
  time_ = cues.time;
  learner_.fade(frames / usual_frame_rate);
  untaught_ = std::min(frames_between_lessons, untaught_ + frames);
  if (untaught_ < frames_between_lessons) return;

  std::vector<Skeleton> confirmed;
  std::vector<Box> spared;
  for (const HandFeedback::Track& track : last.tracks) {
    if (!track.skeleton) continue;
    const Box box = spared.emplace_back(cues.predict(track, last.time));
    if (track.confirmed)
      confirmed.push_back(track.skeleton->shifted(centre(box) - centre(track.box)));
  }
  if (confirmed.empty()) return;
  learner_.learn(image.levels[skin_level], confirmed, spared);
  untaught_ = 0;
}

std::shared_ptr<const Skin> SkinSegmenter::segment(const WorkingImage& image, const Motion* motion,
                                                   double threshold) {
  const std::shared_ptr<Skin> skin = results_.take();
  classifier_.classify(model_, image, skin->probability);
  learner_.adapt(image.levels[skin_level], skin->probability);
  mark_above(skin->probability, cvFloor(threshold * 255), skin->mask);
  if (motion != nullptr) keep_blobs_under(motion->foreground, skin->mask);
  return skin;
}

void keep_blobs_under(const cv::Mat1b& foreground, cv::Mat1b& mask) {
  constexpr std::uint8_t kept = 1;
  BlobFiller filler;
  const int cell_side = mask.cols / foreground.cols;
  for (int y = 0; y < foreground.rows; ++y) {
    for (int x = 0; x < foreground.cols; ++x) {
      const cv::Point middle(x * cell_side + cell_side / 2, y * cell_side + cell_side / 2);
      if (foreground(y, x) != 0 && mask(middle) == 255)
        filler.fill(mask, middle, kept, BlobFiller::Touch::sides);
    }
  }
  cv::compare(mask, kept, mask, cv::CMP_EQ);
}

}  // namespace tangible
