#include "overlay/canvas.hpp"

#include <opencv2/imgproc.hpp>

#include "overlay/lettering.hpp"

namespace tangible {
namespace {

cv::Vec4f rgba_of(Colour colour) {
  return cv::Vec4d(colour.red, colour.green, colour.blue, colour.alpha);
}

/// False for what is not a number, or so far off that pixel arithmetic would overflow.
bool is_drawable(Point point) { return std::abs(point.x) + std::abs(point.y) < 1e6F; }

}  // namespace

Canvas::Canvas(const Analysis& analysis, cv::Size frame, bool mirrored)
    : frame_(analysis.orientation.turn(frame)),
      to_stored_(analysis.orientation.inverse()),
      mirrored_(mirrored),
      to_frame_(analysis.size, frame_),
      scale_(std::sqrt(to_frame_.across * to_frame_.down)),
      drawing_(frame) {}

cv::Rect Canvas::stored(const cv::Rect& area) const { return to_stored_.turn(Box(area), frame_); }

cv::Mat Canvas::stored(const cv::Mat& image) const {
  cv::Mat turned;
  to_stored_.turn(image, turned);
  return turned;
}

void Canvas::box(const Box& box, Colour colour, double thickness) {
  const Box middle = to_frame_(box);
  if (!is_drawable(middle.tl()) || !is_drawable(middle.br())) return;
  // On whole pixels, the sides are sharp.
  const int side = std::max(1, cvRound(thickness * scale_));
  const Point half(side / 2.0F, side / 2.0F);
  const cv::Rect outer(cv::Point(middle.tl() - half), cv::Point(middle.br() + half));
  const int between = outer.height - 2 * side;
  for (const cv::Rect& area : {cv::Rect(outer.x, outer.y, outer.width, side),
                               cv::Rect(outer.x, outer.br().y - side, outer.width, side),
                               cv::Rect(outer.x, outer.y + side, side, between),
                               cv::Rect(outer.br().x - side, outer.y + side, side, between)}) {
    if (!area.empty()) drawing_.add(Block{stored(area)}, rgba_of(colour));
  }
}

void Canvas::line(Point from, Point to, Colour colour, double thickness) {
  if (!is_drawable(to_frame_(from)) || !is_drawable(to_frame_(to))) return;
  drawing_.add(
      Stroke(to_stored_.turn(to_frame_(from), frame_), to_stored_.turn(to_frame_(to), frame_),
             static_cast<float>(thickness * scale_)),
      rgba_of(colour));
}

void Canvas::dots(std::span<const Point> places, Colour colour, double radius) {
  for (const Point& place : places) line(place, place, colour, 2 * radius);
}

void Canvas::label(const std::string& text, Point corner, Colour colour) {
  if (!is_drawable(to_frame_(corner))) return;
  // Text must be legible in a small frame, and would hide too much of a large one if it kept pace.
  const int height = cvRound(std::clamp(5 + 6.5 * to_frame_.down, 10.0, 1000.0));
  const double stretch = to_frame_.across / to_frame_.down;
  const cv::Mat1b letters = lettering(text, height, std::abs(stretch - 1) < 0.05 ? 1 : stretch);
  const cv::Point foot = to_frame_(corner);
  const cv::Point place(std::max(0, std::min(foot.x, frame_.width - letters.cols)),
                        std::max(0, foot.y - height));
  const cv::Rect tab = stored(cv::Rect(place, letters.size()));
  const cv::Mat1b turned = stored(letters);
  if (mirrored_) cv::flip(turned, turned, to_stored_.transposed ? 0 : 1);
  drawing_.add(Block{tab}, rgba_of(colour));
  drawing_.add(Stencil{turned, tab.tl()}, {0, 0, 0, 1});
}

void Canvas::tint(const cv::Mat1b& mask, Colour colour) {
  const cv::Rect marked = cv::boundingRect(mask);
  if (marked.empty()) return;
  const cv::Rect part = (marked - cv::Point(1, 1) + cv::Size(2, 2)) & cv::Rect({}, mask.size());
  const cv::Rect area = cells_under(Rescale(mask.size(), frame_)(Box(part)), 1, frame_);
  if (area.empty()) return;
  cv::Mat1b coverage;
  cv::resize(mask(part), coverage, area.size());
  drawing_.add(Stencil{stored(coverage), stored(area).tl()}, rgba_of(colour));
}

void Canvas::image(const cv::Mat4b& premultiplied_bgra, cv::Point top_left_in_frame_pixels) {
  const cv::Rect area(top_left_in_frame_pixels, premultiplied_bgra.size());
  drawing_.add(Drawing::Image{stored(premultiplied_bgra), stored(area).tl()});
}

}  // namespace tangible
