#include "hands/motion/motion_segmenter.hpp"

#include "hands/motion/motion_layers.hpp"
#include "image/masks.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_segments = 4;
/// A second of motion earns this many of being held, so that a glitch in the flow soon fades.
constexpr float hold_per_second = 6;
/// With this much hold, a segment rests for as long as it looks the same.
constexpr float full_hold = 3;
constexpr int same_colour = 45;
constexpr float least_unchanged_share = 0.6F;
constexpr float least_inherited_share = 0.4F;

/// The working image's last level has a pixel per flow cell.
cv::Vec3b colour_at(const WorkingImage& image, cv::Point cell) {
  const auto& rgb = image.levels.back().rgb;
  return {rgb[0][cell.y][cell.x], rgb[1][cell.y][cell.x], rgb[2][cell.y][cell.x]};
}

bool looks_alike(const cv::Vec3b& a, const cv::Vec3b& b) {
  return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]) < same_colour;
}

}  // namespace

std::shared_ptr<const Motion> MotionSegmenter::segment(const WorkingImage& image, float seconds) {
  const std::shared_ptr<Motion> motion = results_.take();
  const FlowField& flow = motion->flow;
  flow_.estimate(image, motion->flow);
  motion->seconds = seconds;
  motion->camera = fit_camera_motion(flow);

  auto parts = find_moving_parts(flow, motion->camera);
  std::ranges::stable_sort(parts, std::greater(), &std::vector<cv::Point>::size);
  parts.resize(std::min(parts.size(), max_segments));
  std::vector<Segment> segments;
  cv::Mat1b owners = cv::Mat1b::zeros(flow.shift.size());
  for (const auto& part : parts) {
    Segment& segment = segments.emplace_back(Segment{{}, hold_per_second * seconds});
    for (const cv::Point cell : part) {
      const Point warped = FlowField::middle_of(cell) + flow.shift(cell);
      segment.samples.push_back({warped, colour_at(image, flow.cell_at(warped))});
      owners(flow.cell_at(warped)) = static_cast<std::uint8_t>(segments.size());
    }
  }
  mark_above(owners, 0, motion->moving);

  hold_earlier_segments(image, *motion, owners, segments);
  std::ranges::stable_sort(segments, std::greater(), &Segment::hold);
  segments.resize(std::min(segments.size(), max_segments));
  segments_ = std::move(segments);

  motion->moving.copyTo(motion->foreground);
  for (const Segment& segment : segments_) {
    for (const Sample& sample : segment.samples)
      motion->foreground(flow.cell_at(sample.place)) = 255;
  }
  // Warping bunches the samples, which leaves gaps between them.
  close_gaps(motion->foreground, owners);
  return motion;
}

void MotionSegmenter::hold_earlier_segments(const WorkingImage& image, const Motion& motion,
                                            const cv::Mat1b& owners,
                                            std::vector<Segment>& segments) {
  const FlowField& flow = motion.flow;
  for (Segment& earlier : segments_) {
    std::array<std::size_t, max_segments + 1> samples_by_owner{};
    std::size_t unchanged = 0;
    for (Sample& sample : earlier.samples) {
      const auto fits = [&](Point place) {
        return bounds_of(image.size()).contains(place) &&
               looks_alike(colour_at(image, flow.cell_at(place)), sample.colour);
      };
      // Where the flow fails, as it does at the frame's borders, the sample may simply have stayed.
      const Point carried = sample.place + flow.shift(flow.cell_at(sample.place));
      if (fits(carried) || !fits(sample.place)) sample.place = carried;
      if (fits(sample.place)) ++unchanged;
      ++samples_by_owner[owners(flow.cell_at(sample.place))];
    }

    const auto* heir = std::max_element(samples_by_owner.begin() + 1, samples_by_owner.end());
    if (2 * *heir >= earlier.samples.size()) {
      float& hold = segments[heir - samples_by_owner.begin() - 1].hold;
      // A segment that looks quite different is something else, and must earn its own hold.
      if (unchanged >= least_inherited_share * earlier.samples.size()) {
        hold = std::max(hold, std::min(earlier.hold + hold_per_second * motion.seconds, full_hold));
      }
      continue;
    }
    if (earlier.hold < full_hold) earlier.hold -= motion.seconds;
    if (earlier.hold > 0 && unchanged >= least_unchanged_share * earlier.samples.size())
      segments.push_back(std::move(earlier));
  }
}

}  // namespace tangible
