#include "draw/drawing.hpp"

#include <cstring>

#include "draw/surface.hpp"

namespace tangible {

void Drawing::add(Shape shape, const cv::Vec4f& rgba) {
  const cv::Rect bounds =
      std::visit([](const auto& kind) { return kind.bounds(); }, shape) & frame_;
  if (!bounds.empty()) marks_.push_back({std::move(shape), rgba, bounds});
}

void Drawing::lay_onto(const FrameView& frame) const {
  Surface surface(frame);
  paint(surface);
}

void Drawing::render(cv::Mat4b premultiplied_bgra, cv::Point corner) const {
  for (int y = 0; y < premultiplied_bgra.rows; ++y)
    std::memset(premultiplied_bgra.ptr(y), 0, premultiplied_bgra.cols * sizeof(cv::Vec4b));
  Surface surface(premultiplied_bgra, corner);
  paint(surface);
}

void Drawing::paint(Surface& surface) const {
  for (const Mark& mark : marks_) {
    const auto paint_shape = [&]<class Kind>(const Kind& shape) {
      if constexpr (std::is_same_v<Kind, Image>) {
        surface.paint_image(shape.premultiplied_bgra, shape.corner);
      } else {
        surface.paint(shape, mark.rgba);
      }
    };
    std::visit(paint_shape, mark.shape);
  }
}

std::vector<cv::Rect> Drawing::inked_areas() const {
  constexpr int gap = 16;  // across which areas join, so that small marks make few of them
  std::vector<cv::Rect> areas;
  for (const Mark& mark : marks_) {
    cv::Rect area = mark.bounds;
    const auto absorb = [&](const cv::Rect& other) {
      const bool near =
          !((area - cv::Point(gap, gap) + cv::Size(2 * gap, 2 * gap)) & other).empty();
      if (near) area |= other;
      return near;
    };
    while (std::erase_if(areas, absorb) > 0) {
    }
    areas.push_back(area);
  }
  return areas;
}

}  // namespace tangible
