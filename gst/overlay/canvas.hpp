#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <span>
#include <string>

#include "draw/drawing.hpp"
#include "geometry/box.hpp"
#include "image/analysis.hpp"

namespace tangible {

struct Colour {
  [[nodiscard]] Colour faded(double share) const { return {red, green, blue, alpha * share}; }

  double red;
  double green;
  double blue;
  double alpha = 1;
};

constexpr Colour white{1, 1, 1};
constexpr Colour yellow{1, 0.9, 0.2};
constexpr Colour motion_blue{0.1, 0.45, 1, 0.35};
constexpr Colour skin_pink{1, 0.1, 0.5, 0.45};

inline Colour colour_of(int id) {
  constexpr std::array<Colour, 5> palette{
      {{0.75, 0.6, 1}, {0.2, 0.9, 0.5}, {0.25, 0.8, 1}, {1, 0.65, 0.15}, {1, 0.5, 0.7}}};
  return palette[id % palette.size()];
}

/// Which of the early stages' results to draw, for both trackers.
struct Layers {
  bool masks = false;
  bool candidates = false;
};

/// Collects anti-aliased drawing in analysis coordinates, so that it looks alike at any frame size.
class Canvas {
 public:
  /// `frame` is the size as it is stored. With `mirrored`, labels are written to be read in a
  /// mirror.
  Canvas(const Analysis& analysis, cv::Size frame, bool mirrored);

  void box(const Box& box, Colour colour, double thickness);
  void line(Point from, Point to, Colour colour, double thickness);
  void dots(std::span<const Point> places, Colour colour, double radius);
  /// On a tab above `corner`, kept inside the picture.
  void label(const std::string& text, Point corner, Colour colour);
  /// Stretches the mask over the whole picture.
  void tint(const cv::Mat1b& mask, Colour colour);
  /// In the upright frame's pixels, unscaled. It may reach outside the frame.
  void image(const cv::Mat4b& premultiplied_bgra, cv::Point top_left_in_frame_pixels);

  [[nodiscard]] cv::Size frame_size() const { return frame_; }
  [[nodiscard]] const Drawing& drawing() const { return drawing_; }

 private:
  [[nodiscard]] cv::Rect stored(const cv::Rect& area) const;
  [[nodiscard]] cv::Mat stored(const cv::Mat& image) const;

  cv::Size frame_;  ///< upright
  Orientation to_stored_;
  bool mirrored_;
  Rescale to_frame_;
  double scale_;  ///< of thicknesses
  Drawing drawing_;
};

}  // namespace tangible
