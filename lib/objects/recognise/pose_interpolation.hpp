#pragma once

#include "objects/recognise/recogniser.hpp"

namespace tangible {

/// The low-pass image around a box, made to depend little on the light. Its length is 1.
PoseSample::Features low_pass_features(const FrameView& frame, const Box& box);

/// The paper's estimators: finds the mix of neighbouring samples that looks most like the
/// recognition, and gives it the same mix of their poses. It stays as it is if no mix looks like
/// it.
void interpolate_pose(std::span<const PoseSample> samples, const FrameView& frame,
                      Recognition& recognition);

}  // namespace tangible
