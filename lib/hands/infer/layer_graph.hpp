#pragma once

#include <limits>
#include <opencv2/core/types.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tangible {

/// A convolutional network from a .tflite file. Its constants are whole and its indices in range;
/// whether its layers fit each other shows when an Inference is made of it.
struct LayerGraph {
  /// The numbers are the file format's.
  enum class Kind {
    sum = 0,
    concatenation = 2,
    convolution = 3,
    depthwise = 4,
    dequantise = 6,
    dense = 9,
    sigmoid = 14,
    max_pool = 17,
    reshape = 22,
    enlarge = 23,
    pad = 34,
    mean = 40,
    prelu = 54
  };

  struct Tensor {
    std::vector<std::size_t> shape;
    std::vector<float> values;  ///< empty unless it is a constant
  };
  struct Layer {
    Kind kind;
    std::vector<int> inputs;
    int output;
    cv::Size stride{1, 1};
    cv::Size window{1, 1};  ///< for pooling
    bool padded = true;
    float least = -std::numeric_limits<float>::infinity();
    float most = std::numeric_limits<float>::infinity();
  };

  /// Throws std::runtime_error with the reason, if the bytes are not such a network.
  static LayerGraph parse(std::string_view bytes);

  std::vector<Tensor> tensors;
  std::vector<Layer> layers;
  int input = 0;
  std::vector<int> outputs;
};

inline void require_of_network(bool holds, const char* fault) {
  if (!holds) throw std::runtime_error(std::string("the network ") + fault);
}

/// Throws if that is more than any hand network needs.
std::size_t element_count(const std::vector<std::size_t>& shape);

}  // namespace tangible
