#include "scene/figure_renderer.hpp"

#include <opencv2/imgproc.hpp>

namespace tangible {
namespace {

constexpr float nothing = -1e4F;

/// A sphere in pixels; `height` grows towards the viewer.
struct Ball {
  Point middle;
  float height;
  float radius;
};

Ball project(const cv::Vec3f& point, float radius, const FigureView& view) {
  const float nearness = view.distance / std::max(view.distance - point[2], view.distance / 2.5F);
  const float scale = view.pixels_per_cm * nearness;
  return {view.wrist + Point(point[0], -point[1]) * scale, point[2] * view.pixels_per_cm,
          radius * scale};
}

/// The nearest surface at each pixel.
struct Surface {
  explicit Surface(cv::Size size)
      : height(size, nothing), limb(size, 0), slope(size, cv::Vec4f()) {}

  void stamp(const Ball& ball, int limb_index) {
    const cv::Rect area =
        cells_under(square_around(ball.middle, 2 * ball.radius), 1, height.size());
    for (int y = area.y; y < area.br().y; ++y) {
      for (int x = area.x; x < area.br().x; ++x) {
        const Point offset = (Point(x + 0.5F, y + 0.5F) - ball.middle) / ball.radius;
        const float rise_squared = 1 - offset.dot(offset);
        if (rise_squared <= 0) continue;
        const float rise = std::sqrt(rise_squared);
        const float top = ball.height + rise * ball.radius;
        if (top <= height(y, x)) continue;
        height(y, x) = top;
        limb(y, x) = limb_index;
        slope(y, x) = {offset.x, -offset.y, top, 1};
      }
    }
  }

  cv::Mat1f height;
  cv::Mat1i limb;
  cv::Mat4f slope;  ///< the normal's x and y, the height, and 1; all 0 where there is nothing
};

void stamp_limb(const Limb& limb, int index, const FigureView& view, Surface& surface) {
  constexpr float stamps_per_radius = 4;
  const int steps = cvCeil(stamps_per_radius * cv::norm(limb.to - limb.from) / limb.to_radius) + 1;
  for (int step = 0; step <= steps; ++step) {
    const float along = static_cast<float>(step) / steps;
    surface.stamp(project(limb.from + (limb.to - limb.from) * along,
                          std::lerp(limb.from_radius, limb.to_radius, along), view),
                  index);
  }
}

std::vector<Point> hand_outline(const HandFigure& figure, const FigureView& view) {
  std::vector<Point> points;
  for (const Limb& limb : figure.limbs) {
    if (!limb.is_hand) continue;
    for (const Ball& ball :
         {project(limb.from, limb.from_radius, view), project(limb.to, limb.to_radius, view)}) {
      for (const Point side : {Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)}) {
        points.push_back(ball.middle + side * ball.radius);
      }
    }
  }
  std::vector<Point> hull;
  if (!points.empty()) cv::convexHull(points, hull);
  return hull;
}

cv::Mat4f blurred(const cv::Mat4f& image, float radius) {
  const int side = 2 * std::max(1, cvRound(radius)) + 1;
  cv::Mat4f result;
  cv::blur(image, result, {side, side});
  return result;
}

}  // namespace

RenderedFigure render_figure(const HandFigure& figure, const FigureView& view, Random random) {
  Surface surface(view.size);
  for (int index = 0; index < std::ssize(figure.limbs); ++index)
    stamp_limb(figure.limbs[index], index, view, surface);

  // Averaged normals melt the limbs into one skin; what lies below its surroundings is in shade.
  const cv::Mat4f near = blurred(surface.slope, 0.35F * view.pixels_per_cm);
  const cv::Mat4f wide = blurred(surface.slope, 1.1F * view.pixels_per_cm);
  const cv::Mat1f mottle =
      smooth_noise(view.size, cv::Size2f(1.6F, 1.6F) * view.pixels_per_cm, random);
  const cv::Vec3f light = cv::normalize(view.to_light);
  const cv::Vec3f halfway = cv::normalize(light + cv::Vec3f(0, 0, 1));

  RenderedFigure rendered{cv::Mat4b::zeros(view.size), cv::Mat1b::zeros(view.size),
                          hand_outline(figure, view)};
  for (int y = 0; y < view.size.height; ++y) {
    for (int x = 0; x < view.size.width; ++x) {
      if (surface.height(y, x) == nothing) continue;
      const Limb& limb = figure.limbs[surface.limb(y, x)];
      const cv::Vec4f slope = 0.25F * surface.slope(y, x) + 0.75F * near(y, x) / near(y, x)[3];
      const cv::Vec3f normal(
          slope[0], slope[1],
          std::sqrt(std::max(0.0F, 1 - slope[0] * slope[0] - slope[1] * slope[1])));
      const float sunk =
          (wide(y, x)[2] / wide(y, x)[3] - surface.height(y, x)) / view.pixels_per_cm;
      const float open = 1 - 0.55F * std::clamp(sunk + 0.1F, 0.0F, 1.0F);
      const float lit = view.ambient * (0.7F + 0.3F * normal[2]) +
                        (1 - view.ambient) * std::max(0.0F, 0.15F + normal.dot(light));
      const float shade = lit * open * (1 + mottle(y, x) * (limb.is_skin ? 0.035F : 0.15F));
      const float shine = view.gloss * open * std::pow(std::max(0.0F, normal.dot(halfway)), 12.0F);
      // Light that scatters inside skin leaves its shadows red.
      const float glow = limb.is_skin ? 0.2F * shade * std::max(0.0F, 1 - shade) : 0;
      const cv::Vec3f colour =
          limb.colour.mul({shade + glow, shade, shade}) + cv::Vec3f::all(shine);
      rendered.image(y, x) = cv::Vec4f(colour[0], colour[1], colour[2], 1) * 255;
      rendered.skin(y, x) = limb.is_skin ? 255 : 0;
    }
  }
  return rendered;
}

}  // namespace tangible
