#pragma once

#include <opencv2/core.hpp>

#include "learn/byte_product.hpp"
#include "learn/network.hpp"

namespace tangible {

/// Runs a network that was trained in floats on one picture at a time, with the products of bytes
/// that the shipped networks use. Each layer's input is scaled to its own peak, so that needs no
/// calibration.
class QuantisedNetwork {
 public:
  /// A weight is a number of steps, and then of so many parts of one. With steps alone, a network
  /// that was not trained for them finds fewer hands.
  static constexpr float fine_steps = 2 * ByteWeights::largest;

  struct Layer {
    Layer(const Network::Layer& trained, bool is_first, bool is_last);

    int input_side;
    int input_channels;
    int kernel;
    int zero;         ///< the byte that stands for 0 in the input
    int pitch;        ///< between the input's rows, with their padding
    int first_value;  ///< in `input`, after the padding
    float least;      ///< of an output: 0 rectifies it
    std::vector<std::uint8_t> input;
    std::vector<int> patches;  ///< per output position, its patch's corner in `input`
    ByteWeights weights;       ///< the steps of all channels, and then the parts
    std::vector<float> weight_steps;
    std::vector<float> biases;
    std::vector<std::int32_t> sums;
    std::vector<float> output;
  };

  /// The network's input has three channels, and a side that is a multiple of 8.
  explicit QuantisedNetwork(const Network& network);

  /// To be filled before run().
  cv::Mat3f input() { return input_; }
  /// Throws if the values overflow, as a damaged model's may.
  void run();

  /// Both last until the next run(). These are what the last layer sees.
  [[nodiscard]] std::span<const float> features() const { return features_; }
  [[nodiscard]] std::span<const float> outputs(int first, int count) const {
    return std::span(layers_.back().output).subspan(first, count);
  }

 private:
  cv::Mat3f input_;
  cv::Mat4f padded_input_;  ///< as products take four bytes at a time
  std::vector<Layer> layers_;
  std::span<const float> features_;
};

}  // namespace tangible
