#pragma once

#include <stdexcept>
#include <vector>

#include "objects/sheet/find_sheet.hpp"

namespace tangible {

/// The video does not show what is needed. The message says what, and how to film it better.
class FootageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct SheetView {
  /// In the table's frame.
  [[nodiscard]] Vector3 eye() const { return table_to_camera.inverse().translation(); }

  cv::Mat3b rgb;
  SheetDetection detection;
  Pose table_to_camera;  ///< through an assumed camera, until `locate` is called
  float sharpness = 0;
};

/// Keeps the sharpest and most varied views of the sheet from a video of any length.
class ViewCollector {
 public:
  static constexpr std::size_t max_views = 72;
  /// Larger frames should be scaled down to this before they are added.
  static constexpr int max_side = 1600;

  /// `time` is in seconds from the video's start. The picture is copied if it is needed.
  void add(const cv::Mat3b& rgb, double time);
  /// Throws FootageError if no frame showed the sheet.
  std::vector<SheetView> finish();

 private:
  void examine_waiting();
  void drop_most_alike();

  std::vector<SheetView> views_;
  SheetView waiting_;  ///< the sharpest frame since `waiting_since_`
  double waiting_since_ = 0;
  cv::Size size_;
};

/// Gives the views their poses through that camera, which is of their size, and drops those that
/// fit far worse than the rest. Returns the median error in pixels.
float locate(std::vector<SheetView>& views, const Camera& camera);

}  // namespace tangible
