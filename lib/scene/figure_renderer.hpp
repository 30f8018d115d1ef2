#pragma once

#include <vector>

#include "core/random.hpp"
#include "geometry/box.hpp"
#include "image/paint.hpp"
#include "scene/hand_figure.hpp"

namespace tangible {

struct FigureView {
  cv::Size size;
  Point wrist;
  float pixels_per_cm = 1;
  float distance = 60;  ///< of the wrist, in centimetres: the nearer, the stronger the perspective
  cv::Vec3f to_light{-0.3F, 0.6F, 0.75F};
  float ambient = 0.5F;
  float gloss = 0.08F;
};

struct RenderedFigure {
  cv::Mat4b image;  ///< RGBA, premultiplied
  cv::Mat1b skin;
  std::vector<Point> outline;  ///< the convex hull of the hand, without the arm
};

/// `random` mottles the surfaces.
RenderedFigure render_figure(const HandFigure& figure, const FigureView& view, Random random);

}  // namespace tangible
