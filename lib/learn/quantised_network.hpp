#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "learn/network.hpp"

namespace tangible {

/// Runs a trained network on one picture at a time. Its 16-bit products are twice as quick as
/// floats, and its weights fit the cache. Each layer's input is scaled to its own peak.
class QuantisedNetwork {
 public:
  struct Layer {
    Layer(const Network::Layer& trained, float least);

    int input_side;
    int row_length;  ///< of the input, without its padding
    int row_pitch;
    int first_value;  ///< in `input`, after the padding
    float least;      ///< of an output: 0 rectifies it
    float input_step = 0;
    std::vector<std::int16_t> input;
    std::vector<int> patches;           ///< per output position, its patch's corner in `input`
    std::vector<int> pairs;             ///< per two neighbouring inputs, from that corner
    std::vector<std::int16_t> weights;  ///< by run of channels, pair, channel in the run, and half
    std::vector<float> weight_steps;
    std::vector<float> biases;
    std::vector<float> output;
  };

  /// The network's input has three channels, and a side that is a multiple of 8.
  explicit QuantisedNetwork(const Network& network);

  /// To be filled before run().
  cv::Mat3f input();
  /// Runs all layers but the last. Throws if the values overflow, as a damaged model's may.
  void run();

  /// What the last layer sees.
  [[nodiscard]] std::span<const float> features() const { return features_; }
  /// Works out only these channels of the last layer. They last until the next run().
  std::span<const float> outputs(int first, int count);

 private:
  std::vector<float> input_;
  std::vector<Layer> layers_;
  std::span<const float> features_;
};

}  // namespace tangible
