#include "objects/sheet/sheet_views.hpp"

#include <opencv2/imgproc.hpp>
#include <utility>

#include "geometry/median.hpp"

namespace tangible {
namespace {

constexpr double shortest_wait = 0.05;
/// The wait grows with the time, so that a long video costs little more than its decoding.
constexpr double wait_share = 1.0 / 150;
constexpr float blurred_share = 0.5F;

cv::Mat1b grey_of(const cv::Mat3b& rgb) {
  cv::Mat1b grey;
  cv::cvtColor(rgb, grey, cv::COLOR_RGB2GRAY);
  return grey;
}

/// Fine detail over contrast, which exposure does not change.
float sharpness_of(const cv::Mat3b& rgb) {
  const cv::Mat1b grey = grey_of(rgb);
  cv::Mat detail;
  cv::Laplacian(grey, detail, CV_16S, 3);
  cv::Scalar mean;
  cv::Scalar contrast;
  cv::meanStdDev(grey, mean, contrast);
  return static_cast<float>(cv::norm(detail) / std::sqrt(grey.total()) / (contrast[0] + 1));
}

}  // namespace

void ViewCollector::add(const cv::Mat3b& rgb, double time) {
  if (size_.empty()) size_ = rgb.size();
  if (rgb.size() != size_) throw FootageError("the frames change size part of the way through");
  if (std::abs(time - waiting_since_) >= std::max(shortest_wait, time * wait_share)) {
    examine_waiting();
    waiting_since_ = time;
  }
  if (const float sharpness = sharpness_of(rgb); sharpness > waiting_.sharpness) {
    rgb.copyTo(waiting_.rgb);
    waiting_.sharpness = sharpness;
  }
}

void ViewCollector::examine_waiting() {
  SheetView view = std::exchange(waiting_, {});
  auto detection = view.rgb.empty() ? std::nullopt : find_sheet(grey_of(view.rgb));
  if (!detection) return;
  view.detection = std::move(*detection);
  view.table_to_camera = view.detection.fit(Camera::assumed(size_)).table_to_camera;
  views_.push_back(std::move(view));
  if (views_.size() > max_views) drop_most_alike();
}

void ViewCollector::drop_most_alike() {
  // Where the camera is matters to a scan, and where it looks matters to calibration.
  std::vector<Eigen::Matrix<float, 3, 2>> stances(views_.size());
  for (std::size_t index = 0; index < views_.size(); ++index) {
    stances[index].col(0) = views_[index].eye() / views_[index].eye().norm();
    stances[index].col(1) = 0.5F * views_[index].table_to_camera.linear().row(2);
  }
  float nearest = INFINITY;
  std::size_t dropped = 0;
  for (std::size_t a = 0; a < views_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (const float gap = (stances[a] - stances[b]).squaredNorm(); gap < nearest) {
        nearest = gap;
        dropped = views_[a].sharpness < views_[b].sharpness ? a : b;
      }
    }
  }
  views_.erase(views_.begin() + static_cast<std::ptrdiff_t>(dropped));
}

std::vector<SheetView> ViewCollector::finish() {
  examine_waiting();
  if (views_.empty()) {
    throw FootageError(
        "no sheet was found: print the one from 'tangible board', and film it sharply, unmirrored "
        "and close enough to fill a third of the picture");
  }
  std::vector<float> sharpnesses;
  sharpnesses.reserve(views_.size());
  for (const SheetView& view : views_) sharpnesses.push_back(view.sharpness);
  const float least = blurred_share * median(sharpnesses);
  std::erase_if(views_, [&](const SheetView& view) { return view.sharpness < least; });
  return std::move(views_);
}

float locate(std::vector<SheetView>& views, const Camera& camera) {
  std::vector<float> errors;
  for (SheetView& view : views) {
    view.detection.drop_strays(camera);
    const SheetDetection::Fit fit = view.detection.fit(camera);
    view.table_to_camera = fit.table_to_camera;
    errors.push_back(fit.error);
  }
  const float usual = median(errors);
  std::erase_if(views, [&](const SheetView& view) {
    return view.detection.fit(camera).error > 0.3F + 3 * usual;
  });
  return usual;
}

}  // namespace tangible
