#pragma once

#include <vector>

#include "hands/infer/inference.hpp"
#include "hands/skeleton.hpp"
#include "image/point_sampler.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// A frame at full size and at analysis size. All places are in analysis coordinates.
struct FramePair {
  const FrameView& pixels;
  const WorkingImage& image;
};

/// Fills a network's input from a turned square of a frame.
class Cropper {
 public:
  enum class Outside { black, edge };

  /// The square's side spans the input's width.
  void crop(const FramePair& frame, const UprightSquare& square, Outside outside,
            Inference& network);

 private:
  PointSamples row_;
};

/// Finds palms of any turn that are at least about a dozen of its pixels wide.
class PalmNetwork {
 public:
  struct Palm {
    UprightSquare hand;  ///< the crop for the landmark network
    float score;
  };

  /// The sides must be multiples of 32. It was trained at 192.
  PalmNetwork(const LayerGraph& graph, cv::Size size) : network_(graph, size) {}

  [[nodiscard]] cv::Size size() const { return network_.size(); }
  /// Best first.
  std::vector<Palm> find(const FramePair& frame, const UprightSquare& square, float least_score);

 private:
  Inference network_;
  Cropper cropper_;
};

/// Says whether a crop holds an upright hand, and where its joints are.
class LandmarkNetwork {
 public:
  struct Reading {
    Skeleton skeleton;
    float presence;
  };

  explicit LandmarkNetwork(const LayerGraph& graph) : network_(graph, {side, side}) {}

  Reading read(const FramePair& frame, const UprightSquare& square);

 private:
  static constexpr int side = 224;

  Inference network_;
  Cropper cropper_;
};

}  // namespace tangible
