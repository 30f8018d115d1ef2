#include "objects/sheet/calibrate.hpp"

#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace tangible {
namespace {

constexpr std::size_t least_views = 4;
constexpr std::size_t ample_views = 12;
/// OpenCV's solver is cubic in the number of views.
constexpr std::size_t most_views = 36;
constexpr float least_tilt_spread = 8 * degree;
constexpr float ample_tilt_spread = 25 * degree;
constexpr float worst_focal_doubt = 0.03F;
constexpr float ample_focal_doubt = 0.0025F;
constexpr float ample_coverage = 0.6F;
/// Errors in pixels, of a picture whose longer side is 1000.
constexpr float good_error = 0.7F;
constexpr float worst_error = 2;
constexpr const char* tilt_advice =
    "tilt the sheet or the camera by about 30 degrees, to the left, right, top and bottom";

float pixel_scale(cv::Size size) { return std::max(size.width, size.height) / 1000.0F; }

/// The widest angle between two of the sheet's normals, as the camera sees them.
float tilt_spread(const std::vector<SheetView>& views) {
  float widest = 0;
  for (const SheetView& a : views) {
    for (const SheetView& b : views) {
      widest = std::max(widest, angle_between(a.table_to_camera.linear().col(2),
                                              b.table_to_camera.linear().col(2)));
    }
  }
  return widest;
}

/// The share of the picture that the crossings of all views span.
float coverage(const std::vector<SheetView>& views) {
  std::vector<Point> pixels;
  for (const SheetView& view : views)
    std::ranges::copy(view.detection.pixels, std::back_inserter(pixels));
  std::vector<Point> hull;
  cv::convexHull(pixels, hull);
  return static_cast<float>(cv::contourArea(hull)) / views[0].rgb.size().area();
}

Calibration solve(const std::vector<SheetView>& views, const Camera& guess, int fixed_terms) {
  std::vector<std::vector<cv::Point3f>> places;
  std::vector<std::vector<Point>> pixels;
  const std::size_t count = std::min(views.size(), most_views);
  for (std::size_t index = 0; index < count; ++index) {
    const SheetDetection& detection = views[index * views.size() / count].detection;
    places.push_back(detection.places);
    pixels.push_back(detection.pixels);
  }
  const Point middle = centre(bounds_of(guess.size));
  cv::Mat1d matrix(cv::Matx33d(guess.focal.x, 0, middle.x, 0, guess.focal.x, middle.y, 0, 0, 1));
  cv::Mat1d terms = cv::Mat1d::zeros(1, 5);
  cv::Mat1d doubts;
  const double error = cv::calibrateCamera(
      places, pixels, guess.size, matrix, terms, cv::noArray(), cv::noArray(), doubts,
      cv::noArray(), cv::noArray(),
      fixed_terms | cv::CALIB_USE_INTRINSIC_GUESS | cv::CALIB_FIX_ASPECT_RATIO | cv::CALIB_USE_LU,
      {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 30, 1e-7});
  Camera camera;
  camera.size = guess.size;
  camera.focal = cv::Point2d(matrix(0, 0), matrix(1, 1));
  camera.middle = cv::Point2d(matrix(0, 2), matrix(1, 2));
  std::copy(terms.begin(), terms.end(), camera.distortion.begin());
  camera.distorts = cv::countNonZero(terms) > 0;
  const auto doubt = static_cast<float>(std::max(doubts(0), doubts(1)) / matrix(1, 1));
  if (!(camera.focal.x > 10 && doubt < worst_focal_doubt) ||
      !bounds_of(camera.size).contains(camera.middle))
    return {guess, INFINITY, INFINITY, views.size(), {}};
  return {camera, static_cast<float>(error), doubt, views.size(), {}};
}

std::vector<std::string> advice_on(const Calibration& result, const std::vector<SheetView>& views) {
  std::vector<std::string> advice;
  if (views.size() < ample_views)
    advice.emplace_back("There were few sharp views: film for longer, and move slowly.");
  if (tilt_spread(views) < ample_tilt_spread || result.focal_doubt > ample_focal_doubt)
    advice.push_back(std::string("The views were much alike: ") + tilt_advice + ".");
  if (coverage(views) < ample_coverage) {
    advice.emplace_back(
        "The distortion at the picture's edges is a guess: bring the sheet into each corner.");
  }
  if (result.error > good_error * pixel_scale(result.camera.size)) {
    advice.emplace_back(
        "The error is high: keep the sheet flat, and turn off zoom and stabilisation.");
  }
  return advice;
}

}  // namespace

Calibration calibrate(std::vector<SheetView> views) {
  if (views.size() < least_views) {
    throw FootageError(cv::format("too few views of the sheet, only %zu: film for longer, and %s",
                                  views.size(), tilt_advice));
  }
  const std::string too_alike = std::string("the views of the sheet are too alike: ") + tilt_advice;
  if (tilt_spread(views) < least_tilt_spread) throw FootageError(too_alike);

  constexpr int two_terms = cv::CALIB_ZERO_TANGENT_DIST | cv::CALIB_FIX_K3;
  constexpr int one_term = two_terms | cv::CALIB_FIX_K2;
  const Camera rough = solve(views, Camera::assumed(views[0].rgb.size()), two_terms).camera;
  locate(views, rough);
  // A term that is not needed runs wild where the sheet never was.
  constexpr float worthwhile = 0.97F;
  Calibration best = solve(views, rough, one_term | cv::CALIB_FIX_K1);
  for (const int fixed_terms : {one_term, two_terms, 0}) {
    const Calibration richer = solve(views, rough, fixed_terms);
    if (richer.error < worthwhile * best.error) best = richer;
  }
  if (!std::isfinite(best.error)) throw FootageError(too_alike);
  best.advice = advice_on(best, views);
  return best;
}

void locate_with_known(std::vector<SheetView>& views, const Camera& camera) {
  if (const float error = locate(views, camera);
      !(error < worst_error * pixel_scale(camera.size))) {
    throw FootageError(cv::format(
        "the sheet is %.1f pixels off: it is not flat, or the camera file is for another lens",
        error));
  }
}

Pose locate_table(std::vector<SheetView> views, const Camera& camera) {
  constexpr float still_distance = 0.005F;
  locate_with_known(views, camera);
  const auto agrees = [&](const SheetView& a, const SheetView& b) {
    return (a.table_to_camera.translation() - b.table_to_camera.translation()).norm() <
               still_distance &&
           turn_of(a.table_to_camera.linear() * b.table_to_camera.linear().transpose()).norm() <
               degree;
  };
  SheetDetection pooled;
  std::size_t most = 0;
  for (const SheetView& view : views) {
    SheetDetection together;
    std::size_t count = 0;
    for (const SheetView& other : views) {
      if (!agrees(view, other)) continue;
      std::ranges::copy(other.detection.places, std::back_inserter(together.places));
      std::ranges::copy(other.detection.pixels, std::back_inserter(together.pixels));
      ++count;
    }
    if (count > most) std::tie(most, pooled) = std::pair(count, std::move(together));
  }
  if (2 * most <= views.size())
    throw FootageError(
        "the sheet or the camera moves: fix the camera, and lay the sheet down first");
  return pooled.fit(camera).table_to_camera;
}

}  // namespace tangible
