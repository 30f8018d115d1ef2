#include "objects/pose/edge_model.hpp"

namespace tangible {
namespace {

constexpr int border = 4;
/// Larger objects are rendered smaller, and searched for in longer steps.
constexpr float max_breadth = 90;
constexpr float max_view_change = 4 * degree;
constexpr float max_distance_change = 0.1F;
constexpr std::size_t outline_edges = 96;
constexpr std::size_t pattern_edges = 64;
/// Surfaces darken as they turn away, so outlines show a little inside their true place.
constexpr float outline_shrinkage = 0.1F;
constexpr float wall_darkening = 0.35F;
constexpr std::size_t spot_count = 48;
/// A surface that lies this many pixel widths behind its neighbour is another part.
constexpr float least_depth_gap = 10;
constexpr float least_contrast = 45;

/// The light is unknown, but walls are nearly always darker than tops. That makes edges of creases.
float shade_at(const cv::Mat1f& nearness, cv::Point pixel, float focal) {
  const float* here = &nearness(pixel);
  const auto slope = [&](int step) {
    return std::min(std::abs(here[step] - *here), std::abs(here[-step] - *here));
  };
  const Point tilt = Point(slope(1), slope(nearness.cols)) * (focal / *here);
  return 1 - wall_darkening * (1 - 1 / std::sqrt(1 + tilt.dot(tilt)));
}

/// At most `count` of the items, evenly spaced.
template <class Item, class Visit>
void visit_evenly(const std::vector<Item>& items, std::size_t count, const Visit& visit) {
  count = std::min(count, items.size());
  for (std::size_t index = 0; index < count; ++index)
    visit(items[(2 * index + 1) * items.size() / (2 * count)]);
}

}  // namespace

bool EdgeModel::suits(const Shape& shape, const Pose& mesh_to_camera) const {
  const Vector3 now = viewpoint_of(mesh_to_camera, shape.middle);
  return std::abs(now.norm() - viewpoint.norm()) < max_distance_change * now.norm() &&
         angle_between(now, viewpoint) < max_view_change;
}

void EdgeExtractor::extract(const KnownObject& object, const Pose& mesh_to_camera,
                            const Camera& camera, bool grey, EdgeModel& model) {
  const float pixels_per_metre = camera.pixels_per_metre(mesh_to_camera * object.shape.middle);
  model.step = std::max(1.0F, object.shape.breadth * pixels_per_metre / max_breadth);
  model.viewpoint = viewpoint_of(mesh_to_camera, object.shape.middle);
  model.edges.clear();
  model.spots.clear();
  view_ = MeshView::framing(object.shape, mesh_to_camera, pixels_per_metre / model.step, border);
  view_.winding = object.shape.winding;
  view_to_mesh_ = view_.mesh_to_view.inverse();
  rasteriser_.draw(object.mesh, view_);

  const cv::Mat1f& nearness = rasteriser_.nearness();
  colour_store_.resize(nearness.total());
  colours_ = cv::Mat3f(nearness.rows, nearness.cols, colour_store_.data());
  rasteriser_.paint(colours_);
  covered_.clear();
  for (int y = 0; y < nearness.rows; ++y) {
    for (int x = 0; x < nearness.cols; ++x) {
      if (nearness(y, x) == 0) continue;
      constexpr int reach = EdgeModel::side_steps + 1;
      const bool inner =
          x >= reach && y >= reach && x + reach < nearness.cols && y + reach < nearness.rows;
      const cv::Vec3f colour =
          colours_(y, x) * (inner ? shade_at(nearness, {x, y}, view_.focal) : 1);
      colours_(y, x) = grey ? cv::Vec3f::all(colour.dot({0.299F, 0.587F, 0.114F})) : colour;
      if (inner) covered_.emplace_back(x, y);
    }
  }
  find_outline(model);
  find_pattern(model);
  if (object.symmetry_axis) {
    // How far it has rolled is not known, so of its pattern only the rings around the axis count.
    std::erase_if(model.edges, [&](const EdgeModel::Edge& edge) {
      return !edge.is_outline && std::abs(edge.along.dot(*object.symmetry_axis)) > 0.3F;
    });
  }
  visit_evenly(covered_, spot_count, [&](cv::Point pixel) {
    model.spots.push_back({edge_at(pixel, {}, 0, true).point, colours_(pixel)});
  });
}

void EdgeExtractor::find_outline(EdgeModel& model) const {
  const cv::Mat1f& nearness = rasteriser_.nearness();
  const float behind = 1 / (1 + least_depth_gap / view_.focal);
  std::vector<cv::Point> rim;
  for (const cv::Point pixel : covered_) {
    const float* here = &nearness(pixel);
    // A steep wall also falls away fast, but evenly.
    const auto falls_away = [&](int step) {
      return here[step] < behind * *here &&
             (here[step] == 0 ||
              *here - here[step] > 3 * std::max(std::abs(here[-step] - *here),
                                                std::abs(here[step] - here[2 * step])) ||
              here[-step] == 0);
    };
    if (falls_away(1) || falls_away(-1) || falls_away(nearness.cols) || falls_away(-nearness.cols))
      rim.push_back(pixel);
  }
  visit_evenly(rim, outline_edges, [&](cv::Point pixel) {
    Point outwards;
    for (int y = -3; y <= 3; ++y) {
      for (int x = -3; x <= 3; ++x) {
        if (x * x + y * y <= 10 && nearness(pixel.y + y, pixel.x + x) < nearness(pixel) * behind)
          outwards += Point(x, y);
      }
    }
    constexpr float clear_direction = 8;
    if (length(outwards) < clear_direction) return;
    outwards /= length(outwards);
    // The true outline lies anywhere between this pixel's centre and the next one's.
    model.edges.push_back(edge_at(
        pixel, outwards,
        std::max(std::abs(outwards.x), std::abs(outwards.y)) / 2 - outline_shrinkage, true));
  });
}

void EdgeExtractor::find_pattern(EdgeModel& model) const {
  const cv::Mat1f& nearness = rasteriser_.nearness();
  const float behind = 1 / (1 + least_depth_gap / view_.focal);
  const auto change = [&](cv::Point pixel, cv::Point step) {
    return colours_(pixel + step) - colours_(pixel - step);
  };
  const auto contrast = [&](cv::Point pixel, cv::Point step) {
    return change(pixel, step).dot(change(pixel, step));
  };
  std::vector<std::pair<cv::Point, cv::Point>> peaks;
  for (const cv::Point pixel : covered_) {
    // Every third row is searched across and every third column down.
    for (const cv::Point step : {cv::Point(1, 0), cv::Point(0, 1)}) {
      const cv::Point other(step.y, step.x);
      if (pixel.dot(other) % 3 != 0) continue;
      const float here = contrast(pixel, step);
      if (here < least_contrast * least_contrast) continue;
      const auto [furthest, nearest] = std::minmax(
          {nearness(pixel + 2 * step), nearness(pixel - 2 * step), nearness(pixel + 2 * other),
           nearness(pixel - 2 * other), nearness(pixel + step), nearness(pixel - step),
           nearness(pixel + other), nearness(pixel - other)});
      if (furthest > nearest * behind && here >= contrast(pixel, other) &&
          here > contrast(pixel - step, step) && here >= contrast(pixel + step, step)) {
        peaks.emplace_back(pixel, step);
      }
    }
  }
  visit_evenly(peaks, pattern_edges, [&](const auto& peak) {
    const cv::Point pixel = peak.first;
    const cv::Point step = peak.second;
    const cv::Point other(step.y, step.x);
    const cv::Vec3f rise = change(pixel, step);
    const float here = rise.dot(rise);
    const float before = change(pixel - step, step).dot(rise);
    const float after = change(pixel + step, step).dot(rise);
    Point outwards = Point(step) * here + Point(other) * change(pixel, other).dot(rise);
    outwards /= length(outwards);
    const float offset =
        std::clamp((after - before) / (2 * (2 * here - before - after)), -0.5F, 0.5F);
    model.edges.push_back(edge_at(pixel, outwards, offset * outwards.dot(step), false));
  });
}

EdgeModel::Edge EdgeExtractor::edge_at(cv::Point pixel, Point outwards, float offset,
                                       bool is_outline) const {
  const cv::Mat1f& nearness = rasteriser_.nearness();
  const auto colour_towards = [&](float side) {
    const cv::Point there = Point(pixel) + outwards * (offset + side * EdgeModel::side_steps);
    return colours_(nearness(there) > 0 ? there : pixel);
  };
  const Point place = Point(pixel) + Point(0.5F, 0.5F) + outwards * offset;
  return {view_to_mesh_ * view_.unproject(place, 1 / nearness(pixel)),
          view_to_mesh_.linear() * Vector3(-outwards.y, outwards.x, 0), colour_towards(-1),
          colour_towards(1), is_outline};
}

}  // namespace tangible
