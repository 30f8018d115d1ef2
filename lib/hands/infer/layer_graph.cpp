#include "hands/infer/layer_graph.hpp"

#include <algorithm>
#include <cstring>
#include <opencv2/core.hpp>

#include "hands/tflite_generated.h"

namespace tangible {
namespace {

constexpr std::size_t max_tensors = 2000;
constexpr std::size_t max_elements = std::size_t{1} << 22;
constexpr std::size_t max_constants = std::size_t{1} << 24;
constexpr std::size_t max_dimensions = 4;
constexpr int max_step = 8;

using Kind = LayerGraph::Kind;

template <class List>
auto item(const List& list, std::int64_t index) {
  require_of_network(index >= 0 && index < list.size(), "refers to a part that it lacks");
  return list.Get(index);
}

LayerGraph::Tensor read_tensor(const tflite::Model& model, const tflite::Tensor& stored) {
  LayerGraph::Tensor tensor{{stored.shape()->begin(), stored.shape()->end()}, {}};
  const auto count = static_cast<int>(element_count(tensor.shape));
  const auto* bytes = item(*model.buffers(), stored.buffer())->bytes();
  if (bytes == nullptr || bytes->size() == 0) return tensor;

  constexpr std::array depths{CV_32F, CV_16F, CV_32S};
  require_of_network(stored.type() >= 0 && stored.type() < std::ssize(depths), "is quantised");
  cv::Mat raw(1, count, depths[stored.type()]);
  require_of_network(raw.total() * raw.elemSize() == bytes->size(),
                     "has weights of the wrong size");
  std::memcpy(raw.data, bytes->data(), bytes->size());
  raw.convertTo(tensor.values, CV_32F);
  require_of_network(cv::checkRange(tensor.values), "has weights that are not numbers");
  return tensor;
}

cv::Size step_of(int x, int y) {
  require_of_network(std::min(x, y) >= 1 && std::max(x, y) <= max_step,
                     "has a stride out of range");
  return {x, y};
}

void read_options(const tflite::Operator& stored, LayerGraph::Layer& layer) {
  const auto activate = [&](const auto& options) {
    enum { none = 0, relu = 1, relu6 = 3 };
    const auto code = options.activation();
    require_of_network(code == none || code == relu || code == relu6, "has an unknown activation");
    if (code != none) layer.least = 0;
    if (code == relu6) layer.most = 6;
  };
  const auto slide = [&](const auto& options) {
    layer.padded = !options.valid_padding();
    layer.stride = step_of(options.stride_x(), options.stride_y());
    activate(options);
  };
  const auto convolve = [&](const auto& options) {
    require_of_network(options.dilation_x() == 1 && options.dilation_y() == 1, "is dilated");
    slide(options);
  };
  if (const auto* options = stored.options_as_Convolution()) convolve(*options);
  if (const auto* options = stored.options_as_Depthwise()) convolve(*options);
  if (const auto* options = stored.options_as_Dense()) activate(*options);
  if (const auto* options = stored.options_as_Sum()) activate(*options);
  if (const auto* options = stored.options_as_Pooling()) {
    layer.window = step_of(options->width(), options->height());
    slide(*options);
  }
}

}  // namespace

std::size_t element_count(const std::vector<std::size_t>& shape) {
  require_of_network(shape.size() <= max_dimensions, "has a tensor of too many dimensions");
  std::size_t count = 1;
  for (const std::size_t side : shape) {
    require_of_network(side >= 1 && side <= max_elements / count, "has a tensor out of size");
    count *= side;
  }
  return count;
}

LayerGraph LayerGraph::parse(std::string_view bytes) {
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  require_of_network(tflite::VerifyModelBuffer(verifier), "is not a whole .tflite file");
  const tflite::Model& model = *tflite::GetModel(bytes.data());
  const tflite::Graph& stored = *item(*model.graphs(), 0);
  require_of_network(
      std::max<std::size_t>(stored.tensors()->size(), stored.operators()->size()) <= max_tensors,
      "has too many layers");
  const auto checked = [&](const flatbuffers::Vector<int>& indices) {
    require_of_network(indices.size() >= 1 && indices.size() <= max_dimensions,
                       "has a layer with too few or too many ends");
    for (const int index : indices) item(*stored.tensors(), index);
    return std::vector<int>(indices.begin(), indices.end());
  };

  LayerGraph graph;
  std::size_t constants = 0;
  for (const tflite::Tensor* tensor : *stored.tensors()) {
    constants += graph.tensors.emplace_back(read_tensor(model, *tensor)).values.size();
    require_of_network(constants <= max_constants, "has too many weights");
  }
  for (const tflite::Operator* step : *stored.operators()) {
    Layer layer{static_cast<Kind>(item(*model.kinds(), step->kind())->code()),
                checked(*step->inputs()), checked(*step->outputs())[0]};
    read_options(*step, layer);
    if (layer.kind == Kind::dequantise) {
      std::swap(graph.tensors[layer.output], graph.tensors[layer.inputs[0]]);
    } else {
      graph.layers.push_back(std::move(layer));
    }
  }
  graph.input = checked(*stored.inputs())[0];
  graph.outputs = checked(*stored.outputs());
  return graph;
}

}  // namespace tangible
