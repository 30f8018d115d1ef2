#include "hands/fuse/carried_skeleton.hpp"

#include <complex>

namespace tangible {
namespace {

// Lengths are in hand sizes.
constexpr float patch_reach = 0.2F;
constexpr float agreeing_difference = 0.05F;
/// In the fit, the guess and "no turn" weigh this many well-textured joints.
constexpr float guess_weight = 0.3F;
constexpr float stiffness = 0.1F;
constexpr float off_skin_trust = 0.2F;
/// A joint of this weight or more follows its own patch, and a weaker one the whole hand.
constexpr float independent_weight = 0.67F;
constexpr float uncertainty_per_bending = 4;
constexpr float uncertainty_per_travel = 0.5F;
constexpr float real_correction = 0.04F;
constexpr float least_gain = 0.3F;

using Complex = std::complex<float>;
Complex complex_of(Point point) { return {point.x, point.y}; }
Point point_of(Complex number) { return {number.real(), number.imag()}; }

using Shifts = std::array<Point, Skeleton::joint_count>;
using Weights = std::array<float, Skeleton::joint_count>;

/// The part of the shifts that sliding, turning and scaling explain. Weak weights leave it at
/// `guess`.
Shifts rigid_part(const Skeleton& skeleton, const Shifts& shifts, const Weights& weights,
                  Point guess, float size) {
  float total = guess_weight;
  Point middle = centre(skeleton.box()) * guess_weight;
  Point slide = guess * guess_weight;
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    total += weights[joint];
    middle += skeleton.joints[joint] * weights[joint];
    slide += shifts[joint] * weights[joint];
  }
  middle /= total;
  slide /= total;
  Complex twist;
  float spread = stiffness * size * size;
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    const Complex arm = complex_of(skeleton.joints[joint] - middle);
    twist += weights[joint] * complex_of(shifts[joint] - slide) * std::conj(arm);
    spread += weights[joint] * std::norm(arm);
  }
  Shifts rigid;
  std::ranges::transform(skeleton.joints, rigid.begin(), [&](Point joint) {
    return slide + point_of(twist / spread * complex_of(joint - middle));
  });
  return rigid;
}

}  // namespace

float carry(Skeleton& skeleton, Point guess, const PointFlow& flow, const Cues& cues,
            const Box& frame) {
  const float size = longer_side(skeleton.box());
  Shifts shifts{};
  Weights trust{};
  float inside = 0;
  float mismatch = 0;
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    if (!frame.contains(skeleton.joints[joint])) continue;
    const PointFlow::Match match = flow.follow(skeleton.joints[joint], guess, size * patch_reach);
    shifts[joint] = match.shift;
    // A patch that leaves the skin has caught on the background.
    const float skin = cues.skin_at(skeleton.joints[joint] + match.shift);
    trust[joint] = match.trust * std::lerp(off_skin_trust, 1.0F, skin);
    mismatch += match.mismatch;
    ++inside;
  }
  const auto agreement = [&](Point difference) {
    return 1 / (1 + std::norm(complex_of(difference) / (agreeing_difference * size)));
  };
  Weights weights = trust;
  Shifts rigid{};
  for (int round = 0; round < 3; ++round) {
    rigid = rigid_part(skeleton, shifts, weights, guess, size);
    for (int joint = 0; joint < Skeleton::joint_count; ++joint)
      weights[joint] = trust[joint] * agreement(shifts[joint] - rigid[joint]);
  }
  float bending = 0;
  float travel = 0;
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    const Point own =
        (shifts[joint] - rigid[joint]) * std::min(1.0F, weights[joint] / independent_weight);
    skeleton.joints[joint] += rigid[joint] + own;
    bending += length(shifts[joint] - rigid[joint]) * trust[joint];
    travel += length(rigid[joint]);
  }
  return (uncertainty_per_bending * bending + uncertainty_per_travel * travel) /
             (size * Skeleton::joint_count) +
         mismatch / std::max(inside, 1.0F);
}

void correct(Skeleton& skeleton, const Skeleton& reading) {
  constexpr float most_rightness = 8;
  const float real_difference = real_correction * longer_side(reading.box());
  for (int joint = 0; joint < Skeleton::joint_count; ++joint) {
    const Point error = reading.joints[joint] - skeleton.joints[joint];
    const float gain = std::lerp(least_gain, 1.0F, std::min(1.0F, length(error) / real_difference));
    skeleton.joints[joint] += error * gain;
  }
  skeleton.depths = reading.depths;
  skeleton.rightness = std::clamp(skeleton.rightness + std::clamp(reading.rightness, -3.0F, 3.0F),
                                  -most_rightness, most_rightness);
}

}  // namespace tangible
