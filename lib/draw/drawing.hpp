#pragma once

#include <variant>
#include <vector>

#include "draw/shapes.hpp"
#include "image/frame_view.hpp"

namespace tangible {

class Surface;

/// A list of coloured shapes in a frame's pixels. It costs by the pixels that they cover, whatever
/// the frame's size.
class Drawing {
 public:
  struct Image {
    [[nodiscard]] cv::Rect bounds() const { return {corner, premultiplied_bgra.size()}; }

    cv::Mat4b premultiplied_bgra;
    cv::Point corner;
  };
  using Shape = std::variant<Block, Stroke, Stencil, Image>;

  explicit Drawing(cv::Size frame) : frame_(cv::Point(), frame) {}

  /// `rgba` runs from 0 to 1. An Image has colours of its own.
  void add(Shape shape, const cv::Vec4f& rgba = {});
  [[nodiscard]] bool is_blank() const { return marks_.empty(); }

  void lay_onto(const FrameView& frame) const;

  /// Rectangles that hold all of the drawing, and do not overlap.
  [[nodiscard]] std::vector<cv::Rect> inked_areas() const;
  /// Overwrites `premultiplied_bgra` with the part of the drawing that starts at `corner`.
  void render(cv::Mat4b premultiplied_bgra, cv::Point corner) const;

 private:
  struct Mark {
    Shape shape;
    cv::Vec4f rgba;
    cv::Rect bounds;
  };

  void paint(Surface& surface) const;

  cv::Rect frame_;
  std::vector<Mark> marks_;
};

}  // namespace tangible
