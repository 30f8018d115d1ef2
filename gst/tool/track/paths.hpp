#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "geometry/box.hpp"

namespace tangible {

/// Where the things in a results file went.
struct Paths {
  struct Path {
    int id = 0;
    std::vector<std::vector<Point>> stretches;  ///< of box centres; a gap in time starts a new one
    std::int64_t last_frame = 0;
  };

  /// Reads JSON Lines, CSV or MOT text, as `tangible track` writes them. Throws FileError.
  static Paths read(const std::filesystem::path& file);

  cv::Size2f frame;  ///< the first frame's; for MOT, which does not say, as far as the boxes reach
  std::map<std::string, Path> by_name;
};

/// Writes a PNG, SVG or PDF, as the name's ending asks. Throws FileError.
void plot_paths(const Paths& paths, const std::filesystem::path& file);

}  // namespace tangible
