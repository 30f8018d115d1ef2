#pragma once

#include <opencv2/core.hpp>

#include "core/random.hpp"
#include "image/frame_view.hpp"
#include "train/picture.hpp"

namespace tangible {

/// An affine map from a picture to a view of it.
struct Warp {
  /// Turns, scales and perhaps mirrors about `from`, which lands on `to`.
  static Warp about(Point from, Point to, float scale, float angle, bool mirror, float stretch = 1);

  [[nodiscard]] Point operator()(Point point) const {
    return matrix * cv::Vec3f(point.x, point.y, 1);
  }
  /// The box of the picture's target number `index` in the view.
  [[nodiscard]] Box box(const Picture& picture, std::size_t index) const;
  [[nodiscard]] float scale() const {
    return std::sqrt(std::abs(matrix(0, 0) * matrix(1, 1) - matrix(0, 1) * matrix(1, 0)));
  }
  /// Clockwise in the picture; for a warp that does not mirror.
  [[nodiscard]] float angle() const {
    return std::atan2(matrix(1, 0) - matrix(0, 1), matrix(0, 0) + matrix(1, 1));
  }
  /// Followed by a scaling about the origin and then a shift.
  [[nodiscard]] Warp then(float scale, Point shift) const;

  /// Beyond their edges, photos repeat the edge and cut-outs are clear.
  [[nodiscard]] cv::Mat render(const Picture& picture, cv::Size size) const;
  [[nodiscard]] cv::Mat1b render_skin(const Picture& picture, cv::Size size) const;

  cv::Matx23f matrix;
};

/// A random part of a photo, filling a view of `size`.
Warp random_view(const Picture& photo, cv::Size size, Random& random);

/// Pastes a rendered cut-out, lit and shadowed a little like a target that was really there.
void paste(cv::Mat4b cutout, cv::Mat3b& scene, Random& random);

/// Imitates another light and camera: white balance, exposure, tone curve, blur and noise.
/// `strength` 1 gives the whole range, including lights that leave skin no colour of its own.
void degrade(cv::Mat3b& image, float strength, Random& random);

/// As a monochrome camera would see it.
void drain_colour(cv::Mat3b& image);

/// Fills what lies outside `frame` as the detector's stages do beyond a frame's edge.
void cut_to_frame(cv::Mat3b& image, const Box& frame);

/// FrameView::of takes BGR; this takes RGB.
FrameView view_of_rgb(const cv::Mat3b& image);

}  // namespace tangible
