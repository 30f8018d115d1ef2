#pragma once

#include <array>
#include <cstdint>

#include "image/component_reader.hpp"
#include "image/frame_view.hpp"
#include "image/plane.hpp"
#include "image/resample.hpp"

namespace tangible {

struct ColourPlanes {
  void resize(cv::Size size) {
    for (auto& plane : rgb) plane.resize(size);
    luma.resize(size);
  }
  [[nodiscard]] cv::Size size() const { return luma.size(); }
  [[nodiscard]] FrameView view() const {
    FrameView view;
    view.visible = {cv::Point(), size()};
    for (int c = 0; c < 3; ++c) view.components[c] = {rgb[c][0], rgb[c].stride()};
    return view;
  }

  std::array<Plane<std::uint8_t>, 3> rgb;
  Plane<std::uint8_t> luma;
};

/// A frame at analysis size, with square pixels, and its halvings. The pixels of level 0 are the
/// analysis coordinates in which every result is kept.
struct WorkingImage {
  static constexpr int short_side = 240;
  static constexpr int max_long_side = 640;
  static constexpr int level_count = 4;

  /// The size that a frame is analysed at. Both sides are multiples of 16.
  static cv::Size size_for(const FrameView& frame);
  [[nodiscard]] cv::Size size() const { return levels[0].size(); }

  std::array<ColourPlanes, level_count> levels;
};

/// Reads frames in one pass over their pixels, and keeps its tables and rows between frames.
class FrameReader {
 public:
  void read(const FrameView& frame, WorkingImage& image) {
    read(frame, WorkingImage::size_for(frame), image);
  }
  void read(const FrameView& frame, cv::Size size, WorkingImage& image);
  void read(const FrameView& frame, cv::Size size, ColourPlanes& planes) {
    read(frame, bounds_of(frame.size()), size, planes);
  }
  /// `region` is in the visible picture's pixels, and may reach outside it.
  void read(const FrameView& frame, const Box& region, cv::Size size, ColourPlanes& planes);

  /// Brightness alone, as cheaply as can be: only the frame's luma, or its green.
  void read_grey(const FrameView& frame, cv::Size size, Plane<std::uint8_t>& grey);

 private:
  void read_as_stored(const FrameView& frame, const Box& region, cv::Size size,
                      ColourPlanes& planes);

  std::array<ComponentReader, 3> components_;
  ColourPlanes unturned_;
  std::array<std::vector<float>, 3> toned_;
};

}  // namespace tangible
