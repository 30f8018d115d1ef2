#include "objects/sheet/find_sheet.hpp"

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>
#include <span>

#include "geometry/median.hpp"
#include "objects/sheet/markers.hpp"
#include "objects/sheet/sheet.hpp"

namespace tangible {
namespace {

constexpr std::size_t least_crossings = 8;
constexpr std::size_t guiding_markers = 3;

/// From the table to the picture.
cv::Mat homography_of(std::span<const Marker> markers, int method, double tolerance = 0,
                      cv::OutputArray agreeing = cv::noArray()) {
  std::vector<Point> places;
  std::vector<Point> pixels;
  for (const Marker& marker : markers) {
    std::ranges::copy(sheet::marker_corners(marker.id), std::back_inserter(places));
    std::ranges::copy(marker.corners, std::back_inserter(pixels));
  }
  return cv::findHomography(places, pixels, method, tolerance, agreeing);
}

/// Without those that were misread, or belong to something else.
std::vector<Marker> markers_of_sheet(const cv::Mat1b& grey) {
  std::vector<Marker> markers = find_markers(grey);
  std::erase_if(markers, [](const Marker& marker) { return marker.id >= sheet::marker_count; });
  cv::Mat1b agreeing;
  if (markers.size() < guiding_markers ||
      homography_of(markers, cv::RANSAC, 0.015 * std::max(grey.cols, grey.rows), agreeing).empty())
    return {};
  std::vector<Marker> kept;
  for (int index = 0; index < std::ssize(markers); ++index) {
    if (cv::countNonZero(agreeing.rowRange(4 * index, 4 * index + 4)) == 4)
      kept.push_back(markers[index]);
  }
  return kept;
}

/// Works on a patch that shows the crossing from straight above. There a window can be as wide as
/// the gap to the markers in every direction, however slanted the view.
std::optional<Point> refine_crossing(const cv::Mat1b& grey, const cv::Matx33d& table_to_picture,
                                     Point place) {
  constexpr int per_cell = 10;
  constexpr int reach = 2 * per_cell;
  constexpr int window = 7;
  constexpr double step = sheet::cell / per_cell;
  const cv::Matx33d patch_to_picture =
      table_to_picture *
      cv::Matx33d(step, 0, place.x - reach * step, 0, -step, place.y + reach * step, 0, 0, 1);
  cv::Mat1b patch;
  cv::warpPerspective(grey, patch, patch_to_picture, {2 * reach + 1, 2 * reach + 1},
                      cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
  cv::GaussianBlur(patch, patch, {}, 1);
  std::vector<Point> found{Point(reach, reach)};
  cv::cornerSubPix(patch, found, {window, window}, {-1, -1},
                   {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 20, 0.01});
  if (length(found[0] - Point(reach, reach)) > window - 1) return std::nullopt;

  // A crossing looks the same after a half turn, and the opposite in a mirror.
  cv::Mat1f around;
  cv::getRectSubPix(patch, {2 * window + 1, 2 * window + 1}, found[0], around, CV_32F);
  around -= cv::mean(around)[0];
  cv::Mat1f turned;
  cv::Mat1f mirrored;
  cv::flip(around, turned, -1);
  cv::flip(around, mirrored, 1);
  const double energy = around.dot(around);
  if (energy < 25.0 * around.total() || around.dot(turned) < 0.95 * energy ||
      around.dot(mirrored) > -0.4 * energy)
    return std::nullopt;
  cv::perspectiveTransform(found, found, patch_to_picture);
  return found[0] + Point(0.5F, 0.5F);
}

bool is_spread(const std::vector<cv::Point3f>& places) {
  std::vector<Point> flat;
  flat.reserve(places.size());
  for (const cv::Point3f& place : places) flat.emplace_back(place.x, place.y);
  if (flat.size() < least_crossings) return false;
  const cv::Size2f extent = cv::minAreaRect(flat).size;
  return std::min(extent.width, extent.height) > 1.5F * sheet::square;
}

std::vector<float> errors_of(const SheetDetection& detection, const Camera& camera,
                             const Pose& pose) {
  std::vector<float> errors;
  errors.reserve(detection.places.size());
  for (std::size_t index = 0; index < detection.places.size(); ++index) {
    errors.push_back(length(camera.project(pose * Vector3(&detection.places[index].x)) -
                            detection.pixels[index]));
  }
  return errors;
}

}  // namespace

SheetDetection::Fit SheetDetection::fit(const Camera& camera) const {
  std::vector<Point> flat;
  for (const Point& pixel : pixels) {
    const Vector3 ray = camera.ray_through(pixel);
    flat.emplace_back(ray.x() / ray.z(), ray.y() / ray.z());
  }
  cv::Vec3d turn;
  cv::Vec3d shift;
  cv::solvePnP(places, flat, cv::Matx33d::eye(), {}, turn, shift);
  const Pose pose = pose_of(rotation_by(Eigen::Vector3d(turn.val).cast<float>()),
                            Eigen::Vector3d(shift.val).cast<float>());
  return {pose, static_cast<float>(cv::norm(errors_of(*this, camera, pose)) /
                                   std::sqrt(static_cast<double>(places.size())))};
}

void SheetDetection::drop_strays(const Camera& camera) {
  const std::vector<float> errors = errors_of(*this, camera, fit(camera).table_to_camera);
  std::vector<float> sorted = errors;
  const float limit = 0.2F + 3 * median(sorted);
  SheetDetection kept;
  for (std::size_t index = 0; index < errors.size(); ++index) {
    if (errors[index] > limit) continue;
    kept.places.push_back(places[index]);
    kept.pixels.push_back(pixels[index]);
  }
  if (is_spread(kept.places)) *this = std::move(kept);
}

std::optional<SheetDetection> find_sheet(const cv::Mat1b& grey) {
  std::vector<Marker> markers = markers_of_sheet(grey);
  if (markers.size() < guiding_markers) return std::nullopt;
  SheetDetection detection;
  for (const Point place : sheet::crossings()) {
    // The nearest markers alone say where to look, so lens distortion does not mislead.
    std::ranges::sort(markers, {}, [&](const Marker& marker) {
      const auto corners = sheet::marker_corners(marker.id);
      return length((corners[0] + corners[2]) / 2 - place);
    });
    const cv::Mat guide = homography_of(std::span(markers).first(guiding_markers), 0);
    if (guide.empty()) continue;
    if (const auto pixel = refine_crossing(grey, guide, place)) {
      detection.places.emplace_back(place.x, place.y, 0);
      detection.pixels.push_back(*pixel);
    }
  }
  return is_spread(detection.places) ? std::optional(detection) : std::nullopt;
}

}  // namespace tangible
