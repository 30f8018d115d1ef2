#include "image/scene_clock.hpp"

#include <Eigen/Core>

#include <utility>

#include "image/working_image.hpp"

namespace tangible {
namespace {

constexpr double shortest_step = 0.0005;
constexpr double gap_steps = 5;

// Motion changes the layout and keeps the colours, and a change of light does the opposite. A cut
// changes both.
constexpr int grid_side = 12;
constexpr double least_correlation = 0.4;
constexpr float least_shared_colours = 0.5F;

double correlation(const std::vector<float>& first, const std::vector<float>& second) {
  const auto centred = [](const std::vector<float>& values) -> Eigen::VectorXf {
    const Eigen::Map<const Eigen::ArrayXf> all(values.data(), std::ssize(values));
    return all - all.mean();
  };
  const Eigen::VectorXf a = centred(first);
  const Eigen::VectorXf b = centred(second);
  const double noise = 16.0 * first.size();
  return (a.dot(b) + noise) / std::sqrt((a.squaredNorm() + noise) * (b.squaredNorm() + noise));
}

/// The share of `now` that has a like colour somewhere in `before`.
float shared_colours(const PointSamples& before, const PointSamples& now) {
  constexpr float alike = 36;
  float shared = 0;
  for (std::size_t index = 0; index < now.x.size(); ++index) {
    std::size_t other = 0;
    while (other < before.x.size() &&
           cv::norm(now.colour(index) - before.colour(other), cv::NORM_L1) > alike)
      ++other;
    shared += other < before.x.size() ? 1 : 0;
  }
  return shared / now.x.size();
}

bool is_blank(const PointSamples& samples) {
  constexpr float faintest_contrast = 6;
  const auto [darkest, brightest] = std::ranges::minmax(samples.rgb[1]);
  return brightest - darkest < faintest_contrast;
}

}  // namespace

Analysis SceneClock::tick(const FrameView& frame, std::optional<double> timestamp,
                          double usual_step) {
  double step = follows_ && timestamp && timestamp_ ? std::abs(*timestamp - *timestamp_) : 0;
  const bool gap = step > std::max(gap_seconds, gap_steps * usual_step);
  if (step < shortest_step || gap) step = usual_step;
  timestamp_ = timestamp;
  const cv::Size size = WorkingImage::size_for(frame);
  const bool cut = is_cut(frame);
  const bool follows = std::exchange(follows_, true) && !gap && !cut && size == last_.size &&
                       frame.orientation == last_.orientation;
  return last_ = {size, last_.time + step, static_cast<float>(step),
                  last_.scene + (follows ? 0 : 1), frame.orientation};
}

bool SceneClock::is_cut(const FrameView& frame) {
  now_.read_grid(frame, grid_side);
  if (!follows_) before_.resize(0);
  // A frame that a camera dropped or a flash washed out shows no scene, and so no new one.
  if (is_blank(now_)) return false;
  std::swap(before_, now_);
  return !now_.x.empty() && correlation(before_.rgb[1], now_.rgb[1]) < least_correlation &&
         std::min(shared_colours(before_, now_), shared_colours(now_, before_)) <
             least_shared_colours;
}

}  // namespace tangible
