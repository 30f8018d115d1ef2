#include "hands/cues.hpp"

namespace tangible {
namespace {

constexpr double longest_coast = 0.25;

float share_of(const cv::Mat1b& mask, float pixel_side, const Box& box) {
  const cv::Rect cells =
      cells_under(box_around(centre(box), box.size() * 0.6F), pixel_side, mask.size());
  return cells.empty() ? 0 : static_cast<float>(cv::mean(mask(cells))[0] / 255);
}

}  // namespace

Box Cues::predict(const LastTracks::Track& track, double seen) const {
  if (time <= seen) return track.box;
  const double unobserved = time - seen - (motion != nullptr ? motion->seconds : 0);
  const Box coasted = track.box + track.velocity * std::clamp(unobserved, 0.0, longest_coast);
  return motion != nullptr ? coasted + motion->flow.shift_of(coasted) : coasted;
}

float Cues::moving_share(const Box& box) const {
  return motion != nullptr ? share_of(motion->moving, FlowField::cell_side, box) : 0;
}

float Cues::foreground_share(const Box& box) const {
  return motion != nullptr ? share_of(motion->foreground, FlowField::cell_side, box) : 0;
}

float Cues::skin_share(const Box& box) const {
  return skin != nullptr ? share_of(skin->probability, Skin::pixel_side, box) : 0;
}

}  // namespace tangible
