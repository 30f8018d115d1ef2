#pragma once

#include <vector>

#include "learn/byte_network.hpp"

namespace tangible {

/// What a detail network makes of every fourth pixel of a picture or a MeshImage.
class Details {
 public:
  /// Each of a view's details is compared with the picture's that are this near.
  static constexpr int reach = 3;
  static constexpr int window = 2 * reach + 1;
  static constexpr int compared_channels = 32;
  static constexpr int context_channels = 16;
  /// What the flow network is given: the chance of each place in the window and of none, the
  /// product in the middle, the log of the sum of the odds, and both contexts.
  static constexpr int match_channels = window * window + 3 + 2 * context_channels;

  /// Runs the network on `pixels`, for those of its outputs that are `wanted`. The rest are zero.
  void describe(const std::uint8_t* pixels, cv::Size size, std::span<const cv::Point> wanted,
                ByteRunner& runner);
  /// Writes the match channels of the view's details at `places` to the flow network's input.
  static void match(const Details& view, const Details& picture, std::span<const cv::Point> places,
                    ByteRunner& flow);

  static cv::Size grid_for(cv::Size pixels) {
    return {(pixels.width + 3) / 4, (pixels.height + 3) / 4};
  }
  [[nodiscard]] int pitch() const { return grid_.width + window; }
  [[nodiscard]] int plane_size() const { return pitch() * (grid_.height + window); }
  /// In the first channel's plane, which has a border of zeros.
  [[nodiscard]] const float* compared(cv::Point place) const { return &compared_[index_of(place)]; }
  [[nodiscard]] const std::uint8_t* context(cv::Point place) const {
    return &contexts_[static_cast<std::size_t>(index_of(place)) * context_channels];
  }

 private:
  [[nodiscard]] int index_of(cv::Point place) const {
    return (place.y + reach) * pitch() + place.x + reach;
  }

  cv::Size grid_;
  std::vector<float> compared_;
  std::vector<std::uint8_t> contexts_;
};

}  // namespace tangible
