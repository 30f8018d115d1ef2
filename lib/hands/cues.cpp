#include "hands/cues.hpp"

#include "image/masks.hpp"

namespace tangible {
namespace {

constexpr double longest_coast = 0.25;

float share_of(const cv::Mat1b& mask, float pixel_side, const Box& box) {
  const cv::Rect cells =
      cells_under(box_around(centre(box), box.size() * 0.6F), pixel_side, mask.size());
  return cells.empty() ? 0 : static_cast<float>(cv::mean(mask(cells))[0] / 255);
}

}  // namespace

Box Cues::predict(const HandFeedback::Track& track, double seen) const {
  if (time <= seen) return track.box;
  const double unobserved = time - seen - (motion != nullptr ? motion->seconds : 0);
  const Box coasted = track.box + track.velocity * std::clamp(unobserved, 0.0, longest_coast);
  return motion != nullptr ? coasted + motion->flow.shift_of(coasted) : coasted;
}

void Cues::advance(Places& places) const {
  places.expire(time);
  if (motion == nullptr) return;
  for (Places::Place& place : places.list)
    place.box += motion->flow.shift(motion->flow.cell_at(centre(place.box)));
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

float Cues::skin_at(Point place) const {
  if (skin == nullptr) return 1;
  const Point pixel = place / Skin::pixel_side;
  if (!bounds_of(skin->probability.size()).contains(pixel)) return 0;
  return skin->probability(cvFloor(pixel.y), cvFloor(pixel.x)) / 255.0F;
}

std::optional<Candidate> Cues::stray_skin(std::span<const Box> known) const {
  if (motion == nullptr) return std::nullopt;
  cv::Mat1b stray = motion->moving.clone();
  for (int y = 0; y < stray.rows; ++y) {
    for (int x = 0; x < stray.cols; ++x) {
      const Point place = FlowField::middle_of({x, y});
      const auto is_near = [&](const Box& box) {
        return length(centre(box) - place) < longer_side(box);
      };
      if (stray(y, x) != 0 && (skin_at(place) < 0.5F || std::ranges::any_of(known, is_near)))
        stray(y, x) = 0;
    }
  }
  BlobFiller filler;
  std::optional<Candidate> largest;
  for (int y = 0; y < stray.rows; ++y) {
    for (int x = 0; x < stray.cols; ++x) {
      if (stray(y, x) == 0) continue;
      cv::Rect cells;
      float share = 0;
      for (const auto [row, begin, end] :
           filler.fill(stray, {x, y}, 0, BlobFiller::Touch::corners)) {
        cells |= cv::Rect(begin, row, end - begin, 1);
        share += static_cast<float>(end - begin) / stray.total();
      }
      if (!largest || share > largest->score)
        largest = {scaled(cells, FlowField::cell_side), share};
    }
  }
  return largest;
}

}  // namespace tangible
