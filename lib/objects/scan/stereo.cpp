#include "objects/scan/stereo.hpp"

#include <opencv2/core/eigen.hpp>

#include "objects/scan/windows.hpp"

namespace tangible {
namespace {

constexpr std::size_t most_maps = 36;
constexpr std::size_t neighbour_count = 4;
constexpr int window = 7;
constexpr float noise_variance = 1.5F;
constexpr float pixels_per_plane = 2.5F;
constexpr float least_likeness = 0.5F;
/// Planes this far from the best one are its rivals.
constexpr int rival_gap = 4;

/// A portrait, with the depths between which the hull lies.
struct Subject {
  const Portrait* portrait = nullptr;
  cv::Mat1f nearest;
  cv::Mat1f furthest;
  cv::Mat1f brightness;  ///< plain outside the outline, so that the outline is matched too
};

Subject subject_of(const Portrait& portrait, const Mesh& hull) {
  Rasteriser rasteriser;
  rasteriser.draw(hull, portrait.view);
  const cv::Mat1b outside = (rasteriser.nearness() == 0) | portrait.backdrop | ~portrait.in_frame;
  Subject subject{&portrait, 1 / rasteriser.nearness(), cv::Mat1f::zeros(outside.size()),
                  portrait.brightness()};
  subject.nearest.setTo(0, outside);
  const Eigen::Affine3f projection = portrait.projection();
  for (const Mesh::Vertex& vertex : hull.vertices) {
    const Vector3 projected = projection * vertex.position();
    if (const auto pixel = pixel_at(projected, outside.size()))
      subject.furthest(*pixel) = std::max(subject.furthest(*pixel), projected.z());
  }
  subject.furthest = grown(subject.furthest, 5);
  subject.furthest.setTo(0, outside);
  subject.brightness.setTo(portrait.ink, outside);
  cv::GaussianBlur(subject.brightness, subject.brightness, {}, 0.6);
  return subject;
}

/// Near enough to look alike, far enough to tell depth, and to different sides.
std::vector<const Subject*> neighbours_of(const Subject& subject, std::span<const Subject> all) {
  const auto heading = [](const Subject& each) -> Vector3 {
    return each.portrait->view.mesh_to_view.linear().row(2);
  };
  std::vector<const Subject*> chosen;
  while (chosen.size() < neighbour_count) {
    const Subject* best = nullptr;
    float lowest = INFINITY;
    for (const Subject& other : all) {
      const float angle = angle_between(heading(subject), heading(other));
      if (angle < 4 * degree || angle > 45 * degree || std::ranges::count(chosen, &other) > 0)
        continue;
      float cost = std::abs(std::log(angle / (14 * degree)));
      for (const Subject* taken : chosen) {
        const float alike = std::cos(
            angle_between(heading(other) - heading(subject), heading(*taken) - heading(subject)));
        cost += 0.8F * std::pow(std::max(0.0F, alike), 2.0F);
      }
      if (cost < lowest) std::tie(lowest, best) = std::pair(cost, &other);
    }
    if (best == nullptr) break;
    chosen.push_back(best);
  }
  return chosen;
}

/// How alike the views look in each window, if all of `area` is at that depth.
cv::Mat1f likeness_at(const Subject& subject, std::span<const Subject* const> neighbours,
                      const cv::Rect& area, float depth) {
  const Windows own(subject.brightness(area), window);
  Matrix3 onto_plane;
  onto_plane << 1, 0, area.x, 0, 1, area.y, 0, 0, 1;
  cv::Mat1f total = cv::Mat1f::zeros(area.size());
  for (const Subject* neighbour : neighbours) {
    const Eigen::Affine3f across =
        neighbour->portrait->projection() * subject.portrait->projection().inverse();
    Matrix3 homography = across.linear() * onto_plane * depth;
    homography.col(2) += across.translation();
    cv::Matx33f warp;
    cv::eigen2cv(homography, warp);
    cv::Mat1f warped;
    cv::warpPerspective(neighbour->brightness, warped, warp, area.size(),
                        cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    const Windows other(warped, window);
    const cv::Mat1f shared = own.covariance(other);
    const float share = 1.0F / neighbours.size();
    for (int index = 0; index < area.area(); ++index) {
      const float spread =
          (own.variance[0][index] + noise_variance) * (other.variance[0][index] + noise_variance);
      // A neighbour from which the place is hidden must not count against it.
      total[0][index] += share * std::max(0.0F, shared[0][index] / std::sqrt(spread));
    }
  }
  return total;
}

/// The best plane, to a fraction, and how clearly it beats its rivals.
std::pair<float, float> peak_of(std::span<const float> likeness) {
  const auto best = std::ranges::max_element(likeness) - likeness.begin();
  if (best == 0 || best + 1 == std::ssize(likeness) || likeness[best] < least_likeness) return {};
  float rival = 0;
  for (int plane = 0; plane < std::ssize(likeness); ++plane) {
    if (std::abs(plane - best) >= rival_gap) rival = std::max(rival, likeness[plane]);
  }
  const float before = likeness[best] - likeness[best - 1];
  const float after = likeness[best] - likeness[best + 1];
  return {best + (before - after) / (2 * (before + after) + 1e-9F),
          std::clamp((likeness[best] - rival - 0.02F) / 0.15F, 0.0F, 1.0F)};
}

DepthMap sweep(const Subject& subject, std::span<const Subject> all, const Volume& hull,
               float gap) {
  const cv::Size size = subject.nearest.size();
  DepthMap map{subject.portrait, subject.nearest, cv::Mat1f::zeros(size), cv::Mat1f::zeros(size)};
  const cv::Mat1b inside = subject.nearest > 0;
  const std::vector<const Subject*> neighbours = neighbours_of(subject, all);
  if (neighbours.size() < 2 || cv::countNonZero(inside) == 0) return map;
  const float margin = rival_gap * gap;
  double first = 0;
  double last = 0;
  cv::minMaxLoc(subject.nearest, &first, nullptr, nullptr, nullptr, inside);
  cv::minMaxLoc(subject.furthest, nullptr, &last);
  const auto depth_of = [&](float plane) {
    return static_cast<float>(first) - margin + plane * gap;
  };

  std::vector<std::pair<cv::Rect, cv::Mat1f>> planes;
  for (float depth = depth_of(0); depth < last + margin; depth = depth_of(planes.size())) {
    cv::Rect area = cv::boundingRect(inside & (subject.nearest < depth + margin + gap) &
                                     (subject.furthest > depth - margin - gap));
    area = (area - cv::Point(window, window) / 2 + cv::Size(window, window)) & cv::Rect({}, size);
    planes.emplace_back(area, likeness_at(subject, neighbours, area, depth));
  }

  const Eigen::Affine3f to_table = subject.portrait->projection().inverse();
  std::vector<cv::Point> pixels;
  cv::findNonZero(inside, pixels);
  std::vector<float> likeness;
  for (const cv::Point pixel : pixels) {
    const int start = cvRound((subject.nearest(pixel) - first) / gap);
    likeness.clear();
    for (int plane = start; plane < std::ssize(planes) && planes[plane].first.contains(pixel) &&
                            depth_of(plane) < subject.furthest(pixel) + margin;
         ++plane)
      likeness.push_back(planes[plane].second(pixel - planes[plane].first.tl()));
    if (likeness.empty()) continue;
    const auto [plane, trust] = peak_of(likeness);
    const float depth = depth_of(start + plane);
    if (trust == 0 || hull.at(to_table * (Vector3(pixel.x, pixel.y, 1) * depth)) >= hull.step())
      continue;
    map.depth(pixel) = depth;
    map.trust(pixel) = trust;
  }
  return map;
}

}  // namespace

std::vector<DepthMap> match_views(std::span<const Portrait> portraits, const Volume& hull,
                                  float pixel_size) {
  const Mesh surface = hull.surface();
  std::vector<Subject> subjects(portraits.size());
  parallel_for(subjects.size(),
               [&](int index) { subjects[index] = subject_of(portraits[index], surface); });
  std::vector<DepthMap> maps(std::min(most_maps, subjects.size()));
  parallel_for(maps.size(), [&](int index) {
    maps[index] = sweep(subjects[index * subjects.size() / maps.size()], subjects, hull,
                        pixels_per_plane * pixel_size);
  });
  return maps;
}

}  // namespace tangible
