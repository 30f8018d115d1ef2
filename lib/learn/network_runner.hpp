#pragma once

#include <span>
#include <vector>

#include "learn/matrix_product.hpp"
#include "learn/network.hpp"

namespace tangible {

/// The memory and offset tables to train networks of one shape on a few samples at a time.
class NetworkRunner {
 public:
  NetworkRunner(const Network& network, int max_samples);

  /// Where a sample's input goes. The network's input has three channels.
  cv::Mat3f input(int sample);
  void forward(const Network& network, int samples);
  /// The last layer's channels at its first position.
  [[nodiscard]] std::span<const float> output(int sample) const;

  /// Where the loss's gradient by `output(sample)` goes.
  std::span<float> output_gradient(int sample);
  /// Adds the gradient by the weights of the last forward pass to `gradient`. `transposed` is the
  /// network with each layer's weights ordered by output channel first.
  void backward(const Network& transposed, int samples, Network& gradient);

 private:
  /// A layer's input, or the network's output. The padding stays zero.
  struct Tensor {
    Tensor(int side, int channels, int padding, int samples);
    [[nodiscard]] int offset(int sample, int y, int x) const;
    [[nodiscard]] std::span<const int> positions_of(int samples) const;

    int side;
    int channels;
    int padding;
    std::vector<int> positions;
    std::vector<float> values;
    std::vector<float> gradient;
  };

  struct Tables {
    std::vector<int> patches;  ///< per output position, its patch's corner in the input
    std::vector<int> taps;     ///< per weight row, from that corner
    std::vector<int> weight_rows;
    std::vector<int> transposed_rows;
  };

  [[nodiscard]] std::span<const int> consecutive(std::size_t count) const {
    return std::span(counting_).first(count);
  }

  std::vector<Tensor> tensors_;
  std::vector<Tables> tables_;
  std::vector<int> counting_;
};

}  // namespace tangible
