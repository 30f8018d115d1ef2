#include "hands/particles/shape_filter.hpp"

#include <numeric>
#include <opencv2/imgproc.hpp>

#include "geometry/median.hpp"

namespace tangible {
namespace {

constexpr float min_side = 12;
constexpr float max_side = 70;
constexpr float surround_ratio = 2.2F;
/// A hand's box over the square that fits inside it.
constexpr float box_ratio = 1.8F;
constexpr float drift = 0.12F;
constexpr float newborn_share = 0.15F;
/// A newcomer must fit much better than the followed hand to draw the filter away.
constexpr float newborn_weight = 0.1F;

}  // namespace

void ShapeFilter::reset() {
  particles_.clear();
  random_ = Random(0);
  was_visible_ = false;
}

MacsHand ShapeFilter::update(const Skin& skin, const Motion* motion,
                             const std::optional<HandFeedback::Focus>& focus,
                             const Settings& settings) {
  integrate(skin.mask, focus);
  std::vector<float> weights;
  for (Particle& particle : particles_) {
    if (motion != nullptr)
      particle.place += motion->flow.shift(motion->flow.cell_at(particle.place));
    particle.place += Point{random_.normal(drift), random_.normal(drift)} * particle.side;
    particle.place = {std::clamp(particle.place.x, 0.0F, frame_.width),
                      std::clamp(particle.place.y, 0.0F, frame_.height)};
    particle.side = std::clamp(particle.side * (1 + random_.normal(drift / 2)), min_side, max_side);
    weights.push_back(likelihood(particle));
  }
  const int newborns =
      was_visible_ ? cvCeil(newborn_share * settings.particles) : settings.particles;
  for (int count = 0; count < newborns; ++count) {
    weights.push_back(newborn_weight * likelihood(particles_.emplace_back(newborn())));
  }
  resample(weights, settings.particles);

  MacsHand hand;
  std::vector<float> sides;
  for (const Particle& particle : particles_) {
    const Box window = square_around(particle.place, MacsHand::window_side);
    hand.skin_share += skin_in(window) / window.area() / settings.particles;
    hand.particles.push_back(particle.place);
    sides.push_back(particle.side);
  }
  hand.box = square_around(median_point(hand.particles), box_ratio * median(sides));
  hand.visible = hand.skin_share > settings.visible_share;
  if (hand.visible && !was_visible_) ++appearances_;
  hand.id = appearances_;
  was_visible_ = hand.visible;
  return hand;
}

void ShapeFilter::integrate(const cv::Mat1b& mask,
                            const std::optional<HandFeedback::Focus>& focus) {
  frame_ = scaled(bounds_of(mask.size()), Skin::pixel_side);
  if (focus) {
    focused_.create(mask.size());
    focused_ = 0;
    cv::circle(focused_, focus->middle / Skin::pixel_side,
               cvRound(focus->radius / Skin::pixel_side), 255, cv::FILLED);
    focused_ &= mask;
  }
  cv::integral(focus ? focused_ : mask, integral_);
}

float ShapeFilter::skin_in(const Box& box) const {
  const auto column = [&](float x) {
    return std::clamp(cvRound(x / Skin::pixel_side), 0, integral_.cols - 1);
  };
  const auto row = [&](float y) {
    return integral_[std::clamp(cvRound(y / Skin::pixel_side), 0, integral_.rows - 1)];
  };
  const int left = column(box.x);
  const int right = column(box.br().x);
  const int* top = row(box.y);
  const int* bottom = row(box.br().y);
  return (bottom[right] - bottom[left] - top[right] + top[left]) *
         (Skin::pixel_side * Skin::pixel_side / 255);
}

float ShapeFilter::likelihood(const Particle& particle) const {
  const Box inner = square_around(particle.place, particle.side);
  const Box outer = square_around(particle.place, surround_ratio * particle.side);
  const float inside = skin_in(inner);
  // An arm goes on beyond the frame, so the edge is no end of the blob.
  const float unseen = outer.area() - (outer & frame_).area();
  const float around = (skin_in(outer) - inside + unseen / 2) / (outer.area() - inner.area());
  const Box above(outer.x, outer.y, outer.width, inner.y - outer.y);
  const float contrast =
      std::max(0.0F, inside / inner.area() - around - skin_in(above) / above.area() / 2);
  const float full = inside / inner.area();
  const float sharp = contrast * contrast * contrast;
  return particle.side * (sharp * sharp + 1e-3F * full) + 1e-6F;
}

ShapeFilter::Particle ShapeFilter::newborn() {
  const float side = random_.log_uniform(min_side, max_side);
  const int* column_sums = integral_[integral_.rows - 1];
  const int total = column_sums[integral_.cols - 1];
  if (total == 0)
    return {{random_.uniform(0, frame_.width), random_.uniform(0, frame_.height)}, side};
  // The integral image doubles as the cumulative distribution of the skin pixels.
  const int draw = random_.below(total);
  const auto x =
      static_cast<int>(std::upper_bound(column_sums, column_sums + integral_.cols, draw) -
                       column_sums) -
      1;
  int y = 0;
  while (integral_(y + 1, x + 1) - integral_(y + 1, x) <= draw - column_sums[x]) ++y;
  return {Point(x + 0.5F, y + 0.5F) * Skin::pixel_side, side};
}

void ShapeFilter::resample(const std::vector<float>& weights, int count) {
  const float spacing = std::reduce(weights.begin(), weights.end()) / count;
  float ahead = random_.uniform(0, spacing);
  std::vector<Particle> drawn;
  drawn.reserve(count);
  for (std::size_t index = 0; std::ssize(drawn) < count; ahead += spacing) {
    while (index + 1 < weights.size() && ahead > weights[index]) ahead -= weights[index++];
    drawn.push_back(particles_[index]);
  }
  particles_ = std::move(drawn);
}

}  // namespace tangible
