#pragma once

#include <opencv2/core/types.hpp>

#include "learn/byte_product.hpp"

namespace tangible {

/// Convolutions in 8 bits over a picture of any size, with a ReLU after all but the last.
struct ByteNetwork {
  struct Layer {
    int kernel;  ///< 1 or 3
    int stride;
    ByteWeights weights;  ///< a column has kernel rows, kernel columns and input channels
    std::vector<float> scales;
  };

  std::vector<Layer> layers;
  bool padded = false;  ///< with zeros, so that output (0, 0) is centred on input (0, 0)
};

/// Runs one network, and keeps its memory between runs.
class ByteRunner {
 public:
  static constexpr int slack = 32;

  /// The network must outlive this.
  explicit ByteRunner(const ByteNetwork& network)
      : network_(&network), maps_(network.layers.size()) {}

  /// Call before each run, and then fill the input's rows. `slack` bytes may be written past the
  /// last.
  void resize(cv::Size input);
  std::uint8_t* input_row(int y) { return maps_[0].at({0, y}); }
  /// Does both, from rows that have no gaps between them.
  void take_input(const std::uint8_t* pixels, cv::Size size);

  /// Works out only those outputs, and only what they depend on.
  void run(std::span<const cv::Point> wanted);
  /// Works out all of them, row by row.
  void run();
  /// The channels of the `index`th output of that run.
  [[nodiscard]] std::span<const float> output(std::size_t index) const {
    const std::size_t channels = network_->layers.back().scales.size();
    return std::span(outputs_).subspan(index * channels, channels);
  }

 private:
  /// A layer's input.
  struct Map {
    [[nodiscard]] int pitch() const { return (size.width + 2 * border) * channels; }
    [[nodiscard]] int offset(cv::Point place) const {
      return (place.y + border) * pitch() + (place.x + border) * channels;
    }
    std::uint8_t* at(cv::Point place) { return &bytes[offset(place)]; }

    cv::Size size;
    int channels = 0;
    int border = 0;
    std::vector<std::uint8_t> bytes;
    /// For each of the layer's outputs that is needed: where its patch starts, and where it goes.
    std::vector<int> patches;
    std::vector<int> targets;
  };

  void plan(std::span<const cv::Point> wanted);
  void run_planned();

  const ByteNetwork* network_;
  std::vector<Map> maps_;
  cv::Size output_size_;
  bool all_planned_ = false;
  std::vector<cv::Point> places_;
  std::vector<std::uint8_t> needed_;
  std::vector<std::int32_t> sums_;
  std::vector<float> outputs_;
};

}  // namespace tangible
