#pragma once

#include <array>

// Written by lib/models/fit_object_judge.py, from 3701 poses.

namespace tangible {

constexpr std::array judge_weights{0.873F,  0.538F, -3.017F, 1.686F,  -1.026F, 0.725F,
                                   -0.550F, 0.832F, 1.243F,  -0.071F, 0.576F,  0.322F};
constexpr float judge_bias = -2.605F;

}  // namespace tangible
