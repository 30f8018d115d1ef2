#pragma once

#include "objects/synth/subject.hpp"
#include "objects/synth/trials.hpp"

namespace tangible {

/// A picture of a made-up object and a view of its mesh, as train_object_networks.py reads them.
template <int PictureSide, int ViewSide>
struct TrainingPair {
  static constexpr int picture_side = PictureSide;
  static constexpr int view_side = ViewSide;
  static constexpr int grid_side = ViewSide / MeshImage::cell_side + 1;

  static constexpr float right_without_flow = 2;

  struct Cell {
    float cover;
    float visible;  ///< the share that nothing hides in the picture
    Point drawn;    ///< where its point is in the view
    Point seen;     ///< and in the picture
  };

  std::array<Cell, grid_side * grid_side> cells;
  float roll;      ///< from the view to the picture, in radians
  float is_match;  ///< 1, or that; 0 if the picture shows something else, or another pose
  std::array<cv::Vec4b, PictureSide * PictureSide> picture;  ///< RGB, and 255 if it is grey
  std::array<std::uint8_t, ViewSide * ViewSide * MeshImage::channel_count> view;
};

/// The view is the nearest of those that are enrolled, at any roll.
using DescriptorPair = TrainingPair<95, 65>;
/// The view is a slightly wrong estimate of the pose, or a plainly wrong one.
using FlowPair = TrainingPair<73, 73>;

void make_pair(Subject& subject, Random& random, DescriptorPair& pair);
void make_pair(Subject& subject, Random& random, FlowPair& pair);
/// From the middle of what the aligner compared.
void make_pair(const Trial& trial, FlowPair& pair);

}  // namespace tangible
