#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "learn/model_file.hpp"

namespace tangible {

/// A chain of convolutions over a square input, with a ReLU after all but the last.
struct Network {
  static constexpr int max_side = 128;

  /// A kernel as wide as its input makes a dense layer. Any other must be 3, and pads by one.
  struct LayerShape {
    int kernel;
    int stride;
    int channels;  ///< a multiple of 16
  };

  struct Layer {
    [[nodiscard]] int fan_in() const { return shape.kernel * shape.kernel * input_channels; }
    [[nodiscard]] int padding() const { return shape.kernel == input_side ? 0 : 1; }
    [[nodiscard]] int output_side() const {
      return (input_side + 2 * padding() - shape.kernel) / shape.stride + 1;
    }

    LayerShape shape;
    int input_side;
    int input_channels;
    std::vector<float> weights;  ///< by kernel row, kernel column, input channel, output channel
    std::vector<float> biases;
  };

  /// All weights are zero.
  static Network shaped(int input_side, int input_channels, const std::vector<LayerShape>& shapes);
  static Network load(const ModelFile& file, const std::string& name);
  void save(ModelFile& file, const std::string& name) const;

  /// He's initialisation. The last layer starts at zero.
  void randomise(Random& random);

  std::vector<Layer> layers;
};

}  // namespace tangible
