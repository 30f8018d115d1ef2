#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

#include "core/results.hpp"

namespace tangible {

/// A picture among the results that applications may read.
struct MaskKind {
  const char* name;
  const char* help;
  cv::Mat1b (*find)(const Results&);  ///< empty if its stage did not run
};

std::span<const MaskKind> mask_kinds();

}  // namespace tangible
