#include "objects/scan/fusion.hpp"

#include "objects/scan/membrane.hpp"
#include "objects/scan/windows.hpp"

namespace tangible {
namespace {

constexpr int least_witnesses = 2;
/// In pixels.
constexpr float agreeing_distance = 2.5F;
constexpr float truncation = 6;
constexpr float spanned_trust = 0.15F;

std::vector<Eigen::Affine3f> projections_of(std::span<const DepthMap> maps) {
  std::vector<Eigen::Affine3f> projections;
  for (const DepthMap& map : maps) projections.push_back(map.portrait->projection());
  return projections;
}

cv::Mat1f confirmed_trust(const DepthMap& map, std::span<const DepthMap> all, float tolerance) {
  std::vector<Eigen::Affine3f> across = projections_of(all);
  for (Eigen::Affine3f& each : across) each = each * map.portrait->projection().inverse();
  cv::Mat1f trust = map.trust.clone();
  std::vector<cv::Point> pixels;
  cv::findNonZero(trust > 0, pixels);
  for (const cv::Point pixel : pixels) {
    int witnesses = 0;
    for (std::size_t index = 0; index < all.size() && witnesses < least_witnesses; ++index) {
      const Vector3 projected = across[index] * (Vector3(pixel.x, pixel.y, 1) * map.depth(pixel));
      const auto there = pixel_at(projected, all[index].depth.size());
      if (&all[index] != &map && there &&
          std::abs(all[index].depth(*there) - projected.z()) < tolerance)
        ++witnesses;
    }
    if (witnesses < least_witnesses) trust(pixel) = 0;
  }
  return trust;
}

/// Where the view surely shows the object, and the surface no longer reaches.
cv::Mat1b lost_outline(const DepthMap& map, const Mesh& surface) {
  Rasteriser drawn;
  drawn.draw(surface, map.portrait->view);
  const cv::Mat1b missed =
      shrunk(grown(map.portrait->object, 9), 9) & (map.nearest > 0) & (drawn.nearness() == 0);
  return grown(shrunk(missed, 5), 11);
}

/// Just within a steep side of the hull, which the outlines of a walk around it fix well.
bool is_in_wall(const Volume& hull, const Vector3& place) {
  for (const float reach : {0.002F, 0.005F}) {
    if (hull.at(place + Vector3(0, 0, 2 * reach)) >= 0) return false;
    for (const float x : {-reach, 0.0F, reach}) {
      for (const float y : {-reach, 0.0F, reach}) {
        if (hull.at(place + Vector3(x, y, 0)) >= 0) return true;
      }
    }
  }
  return false;
}

/// Averages the maps' signed distances. A membrane cuts into a plain round side, so a wall within a
/// `lost` outline stays unless a matched depth lies behind it.
Volume cut(const Volume& hull, std::span<const DepthMap> maps, std::span<const cv::Mat1b> lost,
           float pixel_size) {
  const std::vector<Eigen::Affine3f> projections = projections_of(maps);
  const float reach = truncation * pixel_size;
  Volume solid = hull;
  solid.update([&](const Vector3& place, float outside_hull) {
    if (outside_hull >= hull.step()) return outside_hull;
    // What no view sees stays solid.
    float weight = spanned_trust;
    float sum = -reach * weight;
    bool needed = false;
    float seen_through = 0;
    for (std::size_t index = 0; index < maps.size(); ++index) {
      const Vector3 projected = projections[index] * place;
      const auto pixel = pixel_at(projected, maps[index].depth.size());
      if (!pixel) continue;
      needed = needed || lost[index](*pixel) != 0;
      const float before = maps[index].depth(*pixel) - projected.z();
      if (before < -reach) continue;
      const float trust = std::max(maps[index].trust(*pixel), spanned_trust);
      sum += trust * std::min(before, reach);
      weight += trust;
      if (before > 0) seen_through += maps[index].trust(*pixel);
    }
    const bool stays = needed && seen_through < 1 && is_in_wall(hull, place);
    const float outside = stays ? -reach : sum / weight / 2;
    return std::clamp(std::max(outside_hull, outside), -hull.step(), hull.step());
  });
  solid.keep_standing_piece();
  return solid;
}

}  // namespace

Volume fuse(std::vector<DepthMap> maps, const Volume& hull, float pixel_size) {
  std::vector<cv::Mat1b> lost(maps.size());
  parallel_for(maps.size(), [&](int index) {
    maps[index].trust = confirmed_trust(maps[index], maps, agreeing_distance * pixel_size);
    lost[index] = cv::Mat1b::zeros(maps[index].trust.size());
  });
  parallel_for(maps.size(), [&](int index) { span_gaps(maps[index], pixel_size); });
  const Mesh surface = cut(hull, maps, lost, pixel_size).surface();
  parallel_for(maps.size(), [&](int index) { lost[index] = lost_outline(maps[index], surface); });
  return cut(hull, maps, lost, pixel_size);
}

}  // namespace tangible
