#pragma once

#include <opencv2/core.hpp>

#include "geometry/box.hpp"

namespace tangible {

/// How a stored picture is turned for showing: it is first transposed, and then mirrored.
struct Orientation {
  bool operator==(const Orientation&) const = default;
  [[nodiscard]] bool is_upright() const { return *this == Orientation(); }
  [[nodiscard]] bool is_mirror_image() const { return transposed != (mirrors_x != mirrors_y); }
  [[nodiscard]] Orientation inverse() const {
    return transposed ? Orientation{true, mirrors_y, mirrors_x} : *this;
  }

  [[nodiscard]] cv::Size turn(cv::Size size) const {
    return transposed ? cv::Size(size.height, size.width) : size;
  }
  /// `picture` is the size before the turn.
  [[nodiscard]] Point turn(Point point, cv::Size picture) const {
    if (transposed) std::swap(point.x, point.y);
    return {mirrors_x ? turn(picture).width - point.x : point.x,
            mirrors_y ? turn(picture).height - point.y : point.y};
  }
  [[nodiscard]] Box turn(const Box& box, cv::Size picture) const {
    return is_upright() ? box : Box(turn(box.tl(), picture), turn(box.br(), picture));
  }
  void turn(const cv::Mat& image, cv::OutputArray turned) const {
    if (transposed) {
      cv::transpose(image, turned);
    } else {
      image.copyTo(turned);
    }
    if (mirrors_x || mirrors_y) cv::flip(turned, turned, !mirrors_y ? 1 : mirrors_x ? -1 : 0);
  }

  bool transposed = false;
  bool mirrors_x = false;
  bool mirrors_y = false;
};

}  // namespace tangible
