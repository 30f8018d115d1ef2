#include "detect/scanner.hpp"

namespace tangible::acf {
namespace {

/// Cells added around the image, so that windows can centre on targets that the frame cuts off.
constexpr int border_cells = 3;
constexpr int finest_scale = -scales_per_octave / 2;
constexpr float max_overlap = 0.3F;

float growth_at(int scale) { return std::exp2(static_cast<float>(scale) / scales_per_octave); }

}  // namespace

std::vector<int> scales_for(cv::Size image, float min_side) {
  std::vector<int> scales;
  const int first = cvRound(scales_per_octave * std::log2(min_side / base_side));
  for (int scale = std::max(finest_scale, first);
       base_side * growth_at(scale) <= std::min(image.width, image.height); ++scale) {
    scales.push_back(scale);
  }
  return scales;
}

std::vector<Detection> Scanner::scan(const Cascade& cascade, const WorkingImage& image,
                                     std::span<const int> scales, const Observer& observer) {
  std::vector<Detection> detections;
  int computed_level = -1;
  for (const int scale : scales) {
    const int level =
        std::min((scale - finest_scale) / scales_per_octave, WorkingImage::level_count - 1);
    if (level != computed_level) computer_.compute(image.levels[level], channels_);
    computed_level = level;

    const float cell = cell_side * growth_at(scale);
    const float step = growth_at(scale - level * scales_per_octave);
    const cv::Size size(cvRound(image.size().width / cell) + 2 * border_cells,
                        cvRound(image.size().height / cell) + 2 * border_cells);
    scaled_.approximate(channels_, Point(-border_cells, -border_cells) * step, step, size,
                        cascade.power_law);
    hits_.clear();
    run_cascade(cascade, scaled_,
                {0, 0, size.width - window_cells + 1, size.height - window_cells + 1}, hits_);

    constexpr float to_middle = window_cells / 2.0F - border_cells;
    for (const Hit& hit : hits_) {
      const Point middle = (Point(hit.cell) + Point(to_middle, to_middle)) * cell;
      detections.push_back({square_around(middle, target_cells * cell), hit.sum});
    }
    if (observer) observer(scaled_, hits_, std::span(detections).last(hits_.size()));
  }
  return detections;
}

std::vector<Detection> suppress(std::vector<Detection> detections, std::size_t count) {
  std::vector<Detection> kept;
  while (!detections.empty() && kept.size() < count) {
    const Detection best =
        kept.emplace_back(*std::ranges::max_element(detections, {}, &Detection::sum));
    std::erase_if(detections, [&](const Detection& other) {
      return overlap(best.box, other.box) > max_overlap;
    });
  }
  return kept;
}

}  // namespace tangible::acf
