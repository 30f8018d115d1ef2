#pragma once

#include <memory>
#include <vector>

#include "core/recycler.hpp"
#include "hands/motion/optical_flow.hpp"

namespace tangible {

/// The masks have a pixel per flow cell, and lie on the current frame.
struct Motion {
  FlowField flow;
  float seconds = 0;     ///< that the flow spans
  cv::Matx23f camera;    ///< the camera's part of the flow, from (x, y, 1) to a shift
  cv::Mat1b moving;      ///< what moves against the camera now
  cv::Mat1b foreground;  ///< that, and what moved earlier and still looks the same
};

/// The motion half of MACS: segmentation of the flow, and appearance change detection.
class MotionSegmenter {
 public:
  std::shared_ptr<const Motion> segment(const WorkingImage& image, float seconds);

 private:
  struct Sample {
    Point place;
    cv::Vec3b colour;  ///< when it was last seen moving
  };
  struct Segment {
    std::vector<Sample> samples;
    float hold = 0;  ///< for how many seconds more it is held
  };

  void hold_earlier_segments(const WorkingImage& image, const Motion& motion,
                             const cv::Mat1b& owners, std::vector<Segment>& segments);

  OpticalFlow flow_;
  std::vector<Segment> segments_;
  Recycler<Motion> results_;
};

}  // namespace tangible
