#pragma once

#include <functional>
#include <vector>

#include "image/working_image.hpp"
#include "objects/search/descriptor.hpp"
#include "objects/view/exposure.hpp"

namespace tangible {

/// The descriptors of a picture at one scale. Cell (0, 0) covers its first 8x8 pixels.
class DescriptorMap {
 public:
  static constexpr int cell_side = 8;

  static cv::Size grid_for(cv::Size2f size) {
    return {std::max(1, cvRound(size.width / cell_side)),
            std::max(1, cvRound(size.height / cell_side))};
  }

  /// `size` is the picture's at that scale, in its pixels. The cells start out matching nothing.
  explicit DescriptorMap(cv::Size2f size);

  [[nodiscard]] cv::Size2f size() const { return size_; }
  [[nodiscard]] cv::Size grid() const { return grid_; }
  [[nodiscard]] const Descriptor* data() const { return cells_.data(); }
  Descriptor& operator[](cv::Point cell) { return cells_[cell.y * grid_.width + cell.x]; }
  /// Outside the picture is one that matches nothing.
  [[nodiscard]] const Descriptor* at(Point pixel) const {
    const auto column = static_cast<unsigned>(cvFloor(pixel.x * (1.0F / cell_side)));
    const auto row = static_cast<unsigned>(cvFloor(pixel.y * (1.0F / cell_side)));
    const bool inside =
        column < static_cast<unsigned>(grid_.width) && row < static_cast<unsigned>(grid_.height);
    return inside ? &cells_[row * grid_.width + column] : &cells_.back();
  }

 private:
  cv::Size2f size_;
  cv::Size grid_;
  std::vector<Descriptor> cells_;
};

/// Fills parts of maps, and keeps its memory between them.
class PictureDescriber {
 public:
  /// `picture` is the whole frame, at any size.
  void describe(const FrameView& picture, const Exposure& exposure, const cv::Rect& cells,
                DescriptorMap& map);

 private:
  FrameReader reader_;
  ColourPlanes planes_;
  ByteRunner runner_{ObjectNetworks::shipped().picture};
};

}  // namespace tangible
