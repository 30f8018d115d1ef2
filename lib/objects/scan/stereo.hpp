#pragma once

#include <span>

#include "objects/scan/portrait.hpp"

namespace tangible {

struct DepthMap {
  const Portrait* portrait = nullptr;
  cv::Mat1f nearest;  ///< the hull's depth, or 0 outside its outline
  cv::Mat1f depth;    ///< 0 where it is not known
  cv::Mat1f trust;    ///< from 0 to 1
};

/// Finds depths within the hull by matching views with their neighbours, wherever the surface has
/// a pattern, a crease or an outline. `pixel_size` is the portraits', in metres.
std::vector<DepthMap> match_views(std::span<const Portrait> portraits, const Volume& hull,
                                  float pixel_size);

}  // namespace tangible
