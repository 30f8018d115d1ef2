#pragma once

#include <span>

#include "objects/scan/portrait.hpp"

namespace tangible {

/// What the views would show with no object: the sheet, and the table around it.
class Backdrop {
 public:
  struct Expected {
    cv::Mat3b rgb;
    cv::Mat1b doubt;  ///< how much the views differ there, in grey levels; 255 where none saw it
    cv::Mat1b on_sheet;
  };

  /// Learns the table from whole portraits. The object hides each place in only a few.
  explicit Backdrop(std::span<const Portrait> portraits);

  [[nodiscard]] Expected behind(const Portrait& portrait) const;

 private:
  cv::Mat4b table_;  ///< from above: RGB and doubt
};

}  // namespace tangible
