#include "hands/motion/motion_segmenter.hpp"

#include "hands/motion/motion_layers.hpp"
#include "image/masks.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_segments = 4;
/// A second of motion earns this many of being held, so that a glitch in the flow soon fades.
constexpr float trust_per_second = 6;
/// With this much trust, a segment rests for as long as it looks the same.
constexpr float full_trust = 3;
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
    Segment& segment = segments.emplace_back(Segment{{}, trust_per_second * seconds});
    for (const cv::Point cell : part) {
      const Point warped = FlowField::middle_of(cell) + flow.shift(cell);
      segment.specks.push_back({warped, colour_at(image, flow.cell_at(warped))});
      owners(flow.cell_at(warped)) = static_cast<std::uint8_t>(segments.size());
    }
  }
  mark_above(owners, 0, motion->moving);

  hold_earlier_segments(image, *motion, owners, segments);
  std::ranges::stable_sort(segments, std::greater(), &Segment::trust);
  segments.resize(std::min(segments.size(), max_segments));
  segments_ = std::move(segments);

  motion->moving.copyTo(motion->foreground);
  for (const Segment& segment : segments_) {
    for (const Speck& speck : segment.specks) motion->foreground(flow.cell_at(speck.place)) = 255;
  }
  // Warping bunches the specks, which leaves gaps between them.
  close_gaps(motion->foreground, owners);
  return motion;
}

void MotionSegmenter::hold_earlier_segments(const WorkingImage& image, const Motion& motion,
                                            const cv::Mat1b& owners,
                                            std::vector<Segment>& segments) {
  const FlowField& flow = motion.flow;
  for (Segment& earlier : segments_) {
    std::array<std::size_t, max_segments + 1> specks_by_owner{};
    std::size_t unchanged = 0;
    for (Speck& speck : earlier.specks) {
      const auto fits = [&](Point place) {
        return bounds_of(image.size()).contains(place) &&
               looks_alike(colour_at(image, flow.cell_at(place)), speck.colour);
      };
      // Where the flow fails, as it does at the frame's borders, the speck may simply have stayed.
      const Point carried = speck.place + flow.shift(flow.cell_at(speck.place));
      if (fits(carried) || !fits(speck.place)) speck.place = carried;
      if (fits(speck.place)) ++unchanged;
      ++specks_by_owner[owners(flow.cell_at(speck.place))];
    }

    const auto* heir = std::max_element(specks_by_owner.begin() + 1, specks_by_owner.end());
    if (2 * *heir >= earlier.specks.size()) {
      float& trust = segments[heir - specks_by_owner.begin() - 1].trust;
      // A segment that looks quite different is something else, and must earn its own trust.
      if (unchanged >= least_inherited_share * earlier.specks.size()) {
        trust = std::max(trust,
                         std::min(earlier.trust + trust_per_second * motion.seconds, full_trust));
      }
      continue;
    }
    if (earlier.trust < full_trust) earlier.trust -= motion.seconds;
    if (earlier.trust > 0 && unchanged >= least_unchanged_share * earlier.specks.size())
      segments.push_back(std::move(earlier));
  }
}

}  // namespace tangible
