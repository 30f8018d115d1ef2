#include "objects/sheet/markers.hpp"

// OpenCV 4.7 moved ArUco into objdetect, and changed its interface.
#define TANGIBLE_ARUCO_IN_OBJDETECT (CV_VERSION_MAJOR > 4 || CV_VERSION_MINOR >= 7)
#if TANGIBLE_ARUCO_IN_OBJDETECT
#include <opencv2/objdetect/aruco_detector.hpp>
#else
#include <opencv2/aruco.hpp>
#endif

namespace tangible {
namespace {

auto dictionary() { return cv::aruco::getPredefinedDictionary(cv::aruco::DICT_4X4_100); }

}  // namespace

cv::Mat1b draw_marker(int id) {
  cv::Mat cells;
#if TANGIBLE_ARUCO_IN_OBJDETECT
  dictionary().generateImageMarker(id, marker_cells, cells);
#else
  dictionary()->drawMarker(id, marker_cells, cells);
#endif
  return cells;
}

std::vector<Marker> find_markers(const cv::Mat1b& grey) {
  cv::aruco::DetectorParameters parameters;
  parameters.adaptiveThreshWinSizeMin = 9;
  parameters.adaptiveThreshWinSizeStep = 14;
  // Newer defaults merge a marker with the white square around it.
  parameters.minMarkerDistanceRate = 0.03;
  std::vector<std::vector<Point>> corners;
  std::vector<int> ids;
#if TANGIBLE_ARUCO_IN_OBJDETECT
  cv::aruco::ArucoDetector(dictionary(), parameters).detectMarkers(grey, corners, ids);
#else
  cv::aruco::detectMarkers(grey, dictionary(), corners, ids,
                           cv::makePtr<cv::aruco::DetectorParameters>(parameters));
#endif
  std::vector<Marker> markers;
  markers.reserve(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index)
    markers.push_back({ids[index], corners[index]});
  return markers;
}

}  // namespace tangible
