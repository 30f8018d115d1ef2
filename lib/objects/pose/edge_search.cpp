#include "objects/pose/edge_search.hpp"

#include "geometry/median.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "objects/pose/edge_search.cpp"
#include "core/simd.hpp"

#ifndef TANGIBLE_EDGE_SEARCH_ROWS
#define TANGIBLE_EDGE_SEARCH_ROWS
namespace tangible::line_row {
/// The rows of the plane that has a column per edge. The colours take three each.
enum : int { inner = 0, outer = 3, is_outline = 6, offset, quality, count };
}  // namespace tangible::line_row
#endif

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

struct Colours {
  HWY_INLINE Colours operator-(const Colours& other) const {
    return {red - other.red, green - other.green, blue - other.blue};
  }
  [[nodiscard]] HWY_INLINE Floats dot(const Colours& other) const {
    return hn::MulAdd(red, other.red, hn::MulAdd(green, other.green, blue * other.blue));
  }

  Floats red;
  Floats green;
  Floats blue;
};

HWY_INLINE Colours seen_at(const PointSamples& samples, int index) {
  return {load(&samples.rgb[0][index]), load(&samples.rgb[1][index]), load(&samples.rgb[2][index])};
}
HWY_INLINE Colours expected_at(const Plane<float>& lines, int row, int index) {
  return {load(lines[row] + index), load(lines[row + 1] + index), load(lines[row + 2] + index)};
}

/// From 0 to 1. Shading is unknown, so brightness counts for much less than colour.
HWY_INLINE Floats likeness(const Colours& seen, const Colours& expected) {
  const Floats brightness = seen.dot(seen);
  const Floats shared = seen.dot(expected);
  const Floats own = expected.dot(expected) + splat(1);
  const Floats shade = hn::Min(hn::Max(shared / own, splat(0.5F)), splat(1.7F));
  const Floats error = brightness + shade * (shade * own - shared - shared);
  const Floats dimming = (shade - splat(1)) * splat(1.2F);
  const Floats tolerance = hn::MulAdd(brightness, splat(0.008F), splat(500));
  return tolerance / hn::MulAdd(tolerance, hn::MulAdd(dimming, dimming, splat(1)), error);
}

/// `samples` has a run of `lines.width()` for each step along the lines.
void find_peaks(const PointSamples& samples, int reach, Plane<float>& lines) {
  constexpr int side = EdgeModel::side_steps;
  const int width = lines.width();
  for (int line = 0; line < width; line += float_lanes) {
    const Colours inner = expected_at(lines, line_row::inner, line);
    const Colours outer = expected_at(lines, line_row::outer, line);
    const auto is_outline = load(lines[line_row::is_outline] + line) > splat(0);
    const Colours rise = outer - inner;
    const Floats per_rise = splat(1) / hn::Sqrt(rise.dot(rise) + splat(1));
    const auto seen = [&](int step) HWY_ATTR {
      return seen_at(samples, (step + reach + side) * width + line);
    };
    const auto strength = [&](int step) HWY_ATTR {
      const Colours change = seen(step + 1) - seen(step - 1);
      return hn::IfThenElse(is_outline, hn::Sqrt(change.dot(change)), change.dot(rise) * per_rise);
    };
    Floats best_rank = splat(0);
    Floats best_offset = splat(0);
    Floats best_quality = splat(0);
    Floats before = strength(-reach - 1);
    Floats here = strength(-reach);
    for (int step = -reach; step <= reach; ++step) {
      const Floats after = strength(step + 1);
      const Floats inside = likeness(seen(step - side), inner);
      const Floats outside = likeness(seen(step + side), outer);
      // Beyond an outline, `outer` repeats the inner colour, which should end there.
      const Floats sides =
          hn::IfThenElse(is_outline, inside * hn::NegMulAdd(outside, splat(0.5F), splat(1)),
                         hn::Sqrt(inside * outside));
      const Floats quality = sides * here / (hn::Abs(here) + splat(20));
      const Floats rank = quality * splat(1 / (1 + 1.5F * step * step / (reach * reach)));
      const auto better = hn::And(hn::And(here > before, here >= after), rank > best_rank);
      const Floats vertex =
          (after - before) / hn::Max((here + here - before - after) * splat(2), splat(1e-3F));
      best_rank = hn::IfThenElse(better, rank, best_rank);
      best_quality = hn::IfThenElse(better, quality, best_quality);
      best_offset = hn::IfThenElse(better, vertex + splat(static_cast<float>(step)), best_offset);
      before = here;
      here = after;
    }
    store(best_offset, lines[line_row::offset] + line);
    store(best_quality, lines[line_row::quality] + line);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

void put_colour(const cv::Vec3f& albedo, const Tint& tint, Plane<float>& lines, int row,
                int index) {
  for (int c = 0; c < 3; ++c) lines[row + c][index] = std::min(albedo[c] * tint[c], 255.0F);
}

}  // namespace

HWY_EXPORT(find_peaks);

const EdgeMatches& EdgeSearch::search(const FrameView& frame, const Camera& camera,
                                      const EdgeModel& model, const Pose& mesh_to_camera,
                                      const Tint& tint, int reach) {
  constexpr float short_way = 1e-3F;
  const Box picture = box_around(centre(bounds_of(camera.size)),
                                 cv::Size2f(camera.size) - cv::Size2f(6, 6) * model.step);
  matches_.list.clear();
  matches_.step = model.step;
  lines_.resize({static_cast<int>(model.edges.size() + PointSamples::block), line_row::count});
  for (const EdgeModel::Edge& edge : model.edges) {
    const Point place = camera.project(mesh_to_camera * edge.point);
    const Point along =
        camera.project(mesh_to_camera * Vector3(edge.point + edge.along * short_way)) - place;
    if (!picture.contains(place) || length(along) < 1e-3F) continue;
    const auto index = static_cast<int>(matches_.list.size());
    put_colour(edge.inner, tint, lines_, line_row::inner, index);
    put_colour(edge.is_outline ? edge.inner : edge.outer, tint, lines_, line_row::outer, index);
    lines_[line_row::is_outline][index] = edge.is_outline ? 1 : 0;
    matches_.list.push_back({edge.point, place, Point(along.y, -along.x) / length(along), 0});
  }
  const auto count = static_cast<int>(matches_.list.size());

  const int width = static_cast<int>(cv::alignSize(count, PointSamples::block));
  const int steps = 2 * (reach + EdgeModel::side_steps) + 1;
  lines_.resize({width, line_row::count});
  samples_.resize(static_cast<std::size_t>(width) * steps);
  for (int index = 0; index < count; ++index) {
    const Point stride = matches_.list[index].normal * model.step;
    Point place = matches_.list[index].place - stride * (reach + EdgeModel::side_steps);
    for (int step = 0; step < steps; ++step, place += stride) {
      samples_.x[step * width + index] = place.x;
      samples_.y[step * width + index] = place.y;
    }
  }
  samples_.read(frame);
  HWY_DYNAMIC_DISPATCH(find_peaks)(samples_, reach, lines_);
  for (int index = 0; index < count; ++index) {
    EdgeMatch& match = matches_.list[index];
    match.place += match.normal * (lines_[line_row::offset][index] * model.step);
    match.quality = lines_[line_row::quality][index];
  }
  return matches_;
}

Tint EdgeSearch::tint_of(const FrameView& frame, const Camera& camera, const EdgeModel& model,
                         const Pose& mesh_to_camera, const Tint& known) {
  std::vector<cv::Vec3f> colours;
  samples_.resize(model.spots.size());
  for (const EdgeModel::Spot& spot : model.spots) {
    const Point place = camera.project(mesh_to_camera * spot.point);
    if (!bounds_of(camera.size).contains(place)) continue;
    samples_.x[colours.size()] = place.x;
    samples_.y[colours.size()] = place.y;
    colours.push_back(spot.colour);
  }
  if (colours.empty()) return known;
  samples_.read(frame);

  Tint suggested;
  std::vector<float> ratios(colours.size());
  for (int c = 0; c < 3; ++c) {
    for (std::size_t index = 0; index < colours.size(); ++index)
      ratios[index] = (samples_.rgb[c][index] + 15) / (colours[index][c] + 15);
    suggested[c] = std::clamp(median(ratios), 0.05F, 4.0F);
  }
  return suggested;
}

}  // namespace tangible
#endif
