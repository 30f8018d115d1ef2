#include "learn/network.hpp"

#include "learn/matrix_product.hpp"

namespace tangible {
namespace {

constexpr int max_channels = 8192;
constexpr std::size_t max_layers = 32;
constexpr int max_activations = 1 << 18;

bool within(int value, int most) { return value >= 1 && value <= most; }

Network::Layer layer_after(const Network::Layer& previous, Network::LayerShape shape) {
  return {shape, previous.output_side(), previous.shape.channels, {}, {}};
}

}  // namespace

Network Network::shaped(int input_side, int input_channels, const std::vector<LayerShape>& shapes) {
  Network network;
  for (const LayerShape& shape : shapes) {
    Layer layer = network.layers.empty() ? Layer{shape, input_side, input_channels, {}, {}}
                                         : layer_after(network.layers.back(), shape);
    layer.weights.resize(static_cast<std::size_t>(layer.fan_in()) * shape.channels);
    layer.biases.resize(shape.channels);
    network.layers.push_back(std::move(layer));
  }
  return network;
}

Network Network::load(const ModelFile& file, const std::string& name) {
  const auto input = file.get<int>(name + ".input");
  file.require(input.size() == 2 && within(input[0], max_side) && within(input[1], max_channels),
               name);
  const auto shapes = file.get<LayerShape>(name + ".layers");
  file.require(shapes.size() <= max_layers, name);
  Network network;
  for (const LayerShape& shape : shapes) {
    Layer layer = network.layers.empty() ? Layer{shape, input[0], input[1], {}, {}}
                                         : layer_after(network.layers.back(), shape);
    const std::string prefix = name + "." + std::to_string(network.layers.size());
    file.require((shape.kernel == 3 || shape.kernel == layer.input_side) &&
                     within(shape.stride, 2) && within(shape.channels, max_channels) &&
                     shape.channels % column_run == 0 &&
                     layer.output_side() * layer.output_side() * shape.channels <= max_activations,
                 prefix);
    layer.weights = file.get_floats(prefix + ".weights");
    layer.biases = file.get_floats(prefix + ".biases");
    file.require(std::ssize(layer.biases) == shape.channels &&
                     layer.weights.size() == layer.fan_in() * layer.biases.size(),
                 prefix);
    network.layers.push_back(std::move(layer));
  }
  return network;
}

void Network::save(ModelFile& file, const std::string& name) const {
  file.put(name + ".input", std::vector{layers[0].input_side, layers[0].input_channels});
  std::vector<LayerShape> shapes;
  for (const Layer& layer : layers) {
    const std::string prefix = name + "." + std::to_string(shapes.size());
    file.put(prefix + ".weights", layer.weights);
    file.put(prefix + ".biases", layer.biases);
    shapes.push_back(layer.shape);
  }
  file.put(name + ".layers", shapes);
}

void Network::randomise(Random& random) {
  for (std::size_t index = 0; index + 1 < layers.size(); ++index) {
    const float deviation = std::sqrt(2.0F / layers[index].fan_in());
    for (float& weight : layers[index].weights) weight = random.normal(deviation);
  }
}

}  // namespace tangible
