#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "image/working_image.hpp"

namespace tangible {

/// How each cell of the previous frame moved into this one.
struct FlowField {
  static constexpr float cell_side = 8;

  [[nodiscard]] static Point middle_of(cv::Point cell) {
    return (Point(cell) + Point(0.5F, 0.5F)) * cell_side;
  }
  [[nodiscard]] cv::Point cell_at(Point point) const {
    return {std::clamp(cvFloor(point.x / cell_side), 0, shift.cols - 1),
            std::clamp(cvFloor(point.y / cell_side), 0, shift.rows - 1)};
  }
  /// The median shift of the middle of a box.
  [[nodiscard]] Point shift_of(const Box& box) const;
  /// The mean square change of brightness if a cell were off by `error`: how well it would show.
  [[nodiscard]] float visibility(cv::Point cell, Point error) const {
    return texture(cell).dot({error.x * error.x, 2 * error.x * error.y, error.y * error.y});
  }

  cv::Mat_<Point> shift;
  cv::Mat3f texture;  ///< the structure tensor: xx, xy, yy
};

/// Dense flow by coarse-to-fine inverse search of overlapping 8x8 patches, after Kroeger et al.
/// (2016). It ignores changes of brightness.
class OpticalFlow {
 public:
  /// The first frame of a size has no motion.
  void estimate(const WorkingImage& image, FlowField& flow);

 private:
  struct Level {
    Plane<float> previous;
    Plane<float> current;
    cv::Mat_<Point> shift;  ///< in this level's pixels; also the next frame's first guess
    cv::Mat3f texture;
  };

  std::array<Level, WorkingImage::level_count - 1> levels_;
};

/// The same search for single points, at a finer scale than the dense flow's.
class PointFlow {
 public:
  struct Match {
    Point shift;
    float trust;     ///< from 0 to 1: how textured the patch is, and how well it was found again
    float mismatch;  ///< from 0 to 1
  };

  /// Call once a frame.
  void advance(const WorkingImage& image);
  /// `place` is in the previous frame, and `reach` about the side of the patch to follow.
  [[nodiscard]] Match follow(Point place, Point guess, float reach) const;

 private:
  static constexpr int level_count = 3;

  std::array<Plane<float>, level_count> previous_;
  std::array<Plane<float>, level_count> current_;
};

}  // namespace tangible
