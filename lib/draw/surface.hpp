#pragma once

#include <array>
#include <vector>

#include "draw/shapes.hpp"
#include "image/frame_view.hpp"

namespace tangible {

/// Pixels to paint on, in their own format. Only those that a shape covers are touched.
class Surface {
 public:
  /// The frame's memory must be writable.
  explicit Surface(const FrameView& frame);
  /// A see-through part of the picture, with its top left corner at `corner`.
  Surface(cv::Mat4b& premultiplied_bgra, cv::Point corner);

  /// `rgba` runs from 0 to 1.
  template <class Shape>
  void paint(const Shape& shape, const cv::Vec4f& rgba);
  void paint_image(const cv::Mat4b& premultiplied_bgra, cv::Point corner);

 private:
  void choose_colour(const cv::Vec4f& rgba);
  /// Blends two rows of coverage into the planes, from the even row `top`.
  void blend(int top, cv::Range rows, cv::Range columns);
  void blend_row(std::size_t component, int y, cv::Range samples, const std::uint8_t* weights);

  FrameView frame_;
  cv::Mat4b sheet_;
  cv::Rect bounds_;     ///< in the picture
  cv::Point to_plane_;  ///< from the picture's coordinates
  std::vector<FrameView::Component> components_;
  cv::Matx33f from_rgb_;
  std::array<int, 4> values_{0, 0, 0, 255};
  std::array<std::vector<std::uint8_t>, 2> coverage_;  ///< by the plane's columns
  std::vector<std::uint8_t> halved_;
};

}  // namespace tangible
