#include "hands/infer/inference.hpp"

#include <xnnpack.h>

#include <algorithm>
#include <set>

namespace tangible {
namespace {

using Kind = LayerGraph::Kind;
using Layer = LayerGraph::Layer;
using Shape = std::vector<std::size_t>;  // of a picture: 1, rows, columns, channels

constexpr std::size_t max_activations = std::size_t{1} << 26;

void check(xnn_status status) {
  require_of_network(status == xnn_status_success, "is refused by XNNPACK");
}
void require_fit(bool holds) { require_of_network(holds, "has layers that do not fit each other"); }

/// Defines the layers in XNNPACK, which trusts the shapes that it is given. So each one is worked
/// out here from the input's, and checked against the weights.
class Builder {
 public:
  Builder(const LayerGraph& graph, cv::Size size)
      : graph_(&graph), values_(graph.tensors.size()), pieces_(graph.outputs.size()) {
    static const xnn_status initialised = xnn_initialize(nullptr);
    check(initialised);
    xnn_subgraph_t subgraph = nullptr;
    check(xnn_create_subgraph(graph.tensors.size(), 0, &subgraph));
    subgraph_.reset(subgraph);
    find_pieces();
    define(graph.input,
           {1, static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width), 3});
    for (const Layer& layer : graph.layers) add(layer);
    for (int tensor = 0; tensor < std::ssize(values_); ++tensor) {
      require_of_network(
          values_[tensor].empty() || used_.contains(tensor) != external_.contains(tensor),
          "has a loose end");
    }
  }

  [[nodiscard]] xnn_subgraph_t subgraph() const { return subgraph_.get(); }
  /// The tensors that, end to end, make up each output.
  [[nodiscard]] const std::vector<std::vector<int>>& pieces() const { return pieces_; }
  [[nodiscard]] const Shape& shape(int tensor) const {
    require_fit(!values_[tensor].empty());
    return values_[tensor];
  }

 private:
  /// XNNPACK cannot concatenate, but it can write the parts next to each other.
  void find_pieces() {
    for (std::size_t output = 0; output < pieces_.size(); ++output) {
      std::vector<int>& pieces = pieces_[output] = {graph_->outputs[output]};
      for (const Kind kind : {Kind::concatenation, Kind::reshape}) {
        std::vector<int> sources;
        for (const int piece : pieces) {
          const auto maker = std::ranges::find(graph_->layers, piece, &Layer::output);
          if (maker == graph_->layers.end() || maker->kind != kind) {
            sources.push_back(piece);
          } else {
            std::copy_n(maker->inputs.begin(), kind == Kind::reshape ? 1 : maker->inputs.size(),
                        std::back_inserter(sources));
          }
        }
        pieces = sources;
      }
      for (const int piece : pieces) {
        require_fit(piece != graph_->input && external_.insert(piece).second);
      }
    }
  }

  std::uint32_t define(int tensor, const Shape& shape) {
    activations_ += element_count(shape);
    require_of_network(activations_ <= max_activations, "needs too much memory");
    require_fit(values_[tensor].empty());
    values_[tensor] = shape;
    std::uint32_t flags = tensor == graph_->input ? XNN_VALUE_FLAG_EXTERNAL_INPUT : 0;
    if (external_.contains(tensor)) flags = XNN_VALUE_FLAG_EXTERNAL_OUTPUT;
    std::uint32_t id = 0;
    check(xnn_define_tensor_value(subgraph(), xnn_datatype_fp32, shape.size(), shape.data(),
                                  nullptr, tensor, flags, &id));
    return id;
  }

  [[nodiscard]] const LayerGraph::Tensor& constant(const Layer& layer, std::size_t index,
                                                   std::size_t dimensions) const {
    require_fit(index < layer.inputs.size());
    const LayerGraph::Tensor& tensor = graph_->tensors[layer.inputs[index]];
    require_fit(!tensor.values.empty() && tensor.shape.size() == dimensions);
    return tensor;
  }

  std::uint32_t weights(const Layer& layer, std::size_t index, const Shape& shape) {
    const LayerGraph::Tensor& tensor = constant(layer, index, shape.size());
    require_fit(tensor.shape == shape);
    std::uint32_t id = 0;
    check(xnn_define_tensor_value(subgraph(), xnn_datatype_fp32, shape.size(), shape.data(),
                                  tensor.values.data(), XNN_INVALID_VALUE_ID, 0, &id));
    return id;
  }

  void add(const Layer& layer) {
    if (layer.kind == Kind::reshape || layer.kind == Kind::concatenation) return;
    const int from = layer.inputs[0];
    const Shape in = shape(from);
    used_.insert(from);
    if (layer.kind == Kind::sum) used_.insert(layer.inputs.back());
    require_fit(layer.kind == Kind::sigmoid || in.size() == (layer.kind == Kind::dense ? 2 : 4));
    switch (layer.kind) {
      case Kind::convolution:
      case Kind::depthwise:
      case Kind::max_pool:
        return add_sliding(layer, in);
      case Kind::pad:
        return add_channels(layer, in);
      case Kind::sum:
        require_fit(layer.inputs.size() == 2 && shape(layer.inputs[1]) == in);
        return check(xnn_define_add2(subgraph(), layer.least, layer.most, from, layer.inputs[1],
                                     define(layer.output, in), 0));
      case Kind::prelu:
        return check(xnn_define_prelu(subgraph(), from, weights(layer, 1, {1, 1, in[3]}),
                                      define(layer.output, in), 0));
      case Kind::sigmoid:
        return check(xnn_define_sigmoid(subgraph(), from, define(layer.output, in), 0));
      case Kind::mean:
        require_fit(constant(layer, 1, 1).values == std::vector<float>{1, 2});
        return check(xnn_define_global_average_pooling_2d(subgraph(), layer.least, layer.most, from,
                                                          define(layer.output, {1, in[3]}), 0));
      case Kind::enlarge: {
        const Shape& trained = graph_->tensors[from].shape;
        require_fit(trained.size() == 4 &&
                    constant(layer, 1, 1).values ==
                        std::vector<float>{2.0F * trained[1], 2.0F * trained[2]});
        return check(xnn_define_static_resize_bilinear_2d(
            subgraph(), 2 * in[1], 2 * in[2], from,
            define(layer.output, {1, 2 * in[1], 2 * in[2], in[3]}), 0));
      }
      case Kind::dense: {
        const std::size_t units = constant(layer, 1, 2).shape[0];
        return check(xnn_define_fully_connected(
            subgraph(), layer.least, layer.most, from, weights(layer, 1, {units, in[1]}),
            weights(layer, 2, {units}), define(layer.output, {1, units}), 0));
      }
      default:
        require_of_network(false, "has an unknown kind of layer");
    }
  }

  void add_sliding(const Layer& layer, const Shape& in) {
    const Shape kernel = layer.kind == Kind::max_pool
                             ? Shape{1, static_cast<std::size_t>(layer.window.height),
                                     static_cast<std::size_t>(layer.window.width), in[3]}
                             : constant(layer, 1, 4).shape;
    const std::size_t channels = layer.kind == Kind::convolution ? kernel[0] : in[3];
    const auto slid = [&](int axis, std::size_t stride) {
      require_fit(layer.padded || in[axis] >= kernel[axis]);
      return (in[axis] - (layer.padded ? 1 : kernel[axis])) / stride + 1;
    };
    const int from = layer.inputs[0];
    const int down = layer.stride.height;
    const int across = layer.stride.width;
    const std::uint32_t to = define(layer.output, {1, slid(1, down), slid(2, across), channels});
    const std::uint32_t flags = layer.padded ? XNN_FLAG_TENSORFLOW_SAME_PADDING : 0;
    if (layer.kind == Kind::max_pool) {
      return check(xnn_define_max_pooling_2d(subgraph(), 0, 0, 0, 0, kernel[1], kernel[2], down,
                                             across, 1, 1, layer.least, layer.most, from, to,
                                             flags));
    }
    const bool depthwise = layer.kind == Kind::depthwise;
    const std::uint32_t filter =
        weights(layer, 1, {depthwise ? 1 : channels, kernel[1], kernel[2], in[3]});
    const std::uint32_t bias = weights(layer, 2, {channels});
    check(depthwise ? xnn_define_depthwise_convolution_2d(
                          subgraph(), 0, 0, 0, 0, kernel[1], kernel[2], down, across, 1, 1, 1,
                          channels, layer.least, layer.most, from, filter, bias, to, flags)
                    : xnn_define_convolution_2d(subgraph(), 0, 0, 0, 0, kernel[1], kernel[2], down,
                                                across, 1, 1, 1, in[3], channels, layer.least,
                                                layer.most, from, filter, bias, to, flags));
  }

  void add_channels(const Layer& layer, const Shape& in) {
    constexpr float most_added = 4096;
    const std::vector<float>& margins = constant(layer, 1, 2).values;
    const float added = margins.back();
    require_fit(added > 0 && added <= most_added &&
                margins == std::vector<float>{0, 0, 0, 0, 0, 0, 0, added});
    const Shape before(4);
    const Shape after{0, 0, 0, static_cast<std::size_t>(added)};
    check(xnn_define_static_constant_pad(
        subgraph(), before.data(), after.data(), 0, layer.inputs[0],
        define(layer.output, {1, in[1], in[2], in[3] + after[3]}), 0));
  }

  const LayerGraph* graph_;
  std::unique_ptr<xnn_subgraph, decltype(&xnn_delete_subgraph)> subgraph_{nullptr,
                                                                          xnn_delete_subgraph};
  std::vector<Shape> values_;  ///< empty until defined
  std::vector<std::vector<int>> pieces_;
  std::set<int> external_;
  std::set<int> used_;
  std::size_t activations_ = 0;
};

}  // namespace

const bool Inference::available = true;

Inference::Inference(LayerGraph graph, cv::Size size)
    : graph_(std::move(graph)),
      size_(size),
      input_(size.area() * 3 + XNN_EXTRA_BYTES),
      outputs_(graph_.outputs.size()) {
  const Builder builder(graph_, size);
  std::vector<xnn_external_value> ends{{static_cast<std::uint32_t>(graph_.input), input_.data()}};
  for (std::size_t index = 0; index < outputs_.size(); ++index) {
    std::size_t total = 0;
    for (const int piece : builder.pieces()[index]) total += element_count(builder.shape(piece));
    std::vector<float>& output = outputs_[index];
    output.reserve(total + XNN_EXTRA_BYTES);
    for (const int piece : builder.pieces()[index]) {
      ends.push_back({static_cast<std::uint32_t>(piece), output.data() + output.size()});
      output.resize(output.size() + element_count(builder.shape(piece)));
    }
  }
  xnn_runtime_t runtime = nullptr;
  check(xnn_create_runtime_v2(builder.subgraph(), nullptr, 0, &runtime));
  runtime_.reset(runtime, xnn_delete_runtime);
  check(xnn_setup_runtime(runtime, ends.size(), ends.data()));
}

void Inference::run() { check(xnn_invoke_runtime(runtime_.get())); }

}  // namespace tangible
