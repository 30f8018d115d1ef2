#include "learn/network_runner.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/network_runner.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

void set_to_biases(std::span<const float> biases, std::span<const int> positions, float* values) {
  for (const int position : positions) {
    for (std::size_t c = 0; c < biases.size(); c += float_lanes) {
      store(load(&biases[c]), values + position + c);
    }
  }
}

void rectify(float* values, int count) {
  for (int index = 0; index < count; index += float_lanes) {
    store(hn::Max(load(values + index), splat(0)), values + index);
  }
}

void block_where_inactive(const float* values, float* gradient, int count) {
  for (int index = 0; index < count; index += float_lanes) {
    store(hn::IfThenElseZero(load(values + index) > splat(0), load(gradient + index)),
          gradient + index);
  }
}

void add_to_biases(const float* gradient, std::span<const int> positions, std::span<float> biases) {
  for (std::size_t c = 0; c < biases.size(); c += float_lanes) {
    Floats sum = load(&biases[c]);
    for (const int position : positions) sum += load(gradient + position + c);
    store(sum, &biases[c]);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {

HWY_EXPORT(set_to_biases);
HWY_EXPORT(rectify);
HWY_EXPORT(block_where_inactive);
HWY_EXPORT(add_to_biases);

NetworkRunner::Tensor::Tensor(int side, int channels, int padding, int samples)
    : side(side),
      channels(channels),
      padding(padding),
      values(offset(samples, -padding, -padding)) {
  for (int sample = 0; sample < samples; ++sample) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) positions.push_back(offset(sample, y, x));
    }
  }
}

int NetworkRunner::Tensor::offset(int sample, int y, int x) const {
  const int padded = side + 2 * padding;
  return ((sample * padded + y + padding) * padded + x + padding) * channels;
}

std::span<const int> NetworkRunner::Tensor::positions_of(int samples) const {
  return std::span(positions).first(static_cast<std::size_t>(samples) * side * side);
}

NetworkRunner::NetworkRunner(const Network& network, int max_samples) {
  int widest = 0;
  for (const Network::Layer& layer : network.layers) {
    const Tensor& input =
        tensors_.emplace_back(layer.input_side, layer.input_channels, layer.padding(), max_samples);
    const auto [kernel, stride, channels] = layer.shape;
    const int pad = layer.padding();
    Tables& tables = tables_.emplace_back();
    for (int sample = 0; sample < max_samples; ++sample) {
      for (int y = 0; y < layer.output_side(); ++y) {
        for (int x = 0; x < layer.output_side(); ++x) {
          tables.patches.push_back(input.offset(sample, y * stride - pad, x * stride - pad));
        }
      }
    }
    for (int y = 0; y < kernel; ++y) {
      for (int along = 0; along < kernel * input.channels; ++along) {
        tables.taps.push_back(input.offset(0, y - pad, -pad) + along);
      }
    }
    tables.weight_rows = even_offsets(layer.fan_in(), channels);
    tables.transposed_rows = even_offsets(channels, layer.fan_in());
    widest = std::max({widest, channels, layer.fan_in()});
  }
  const Network::Layer& last = network.layers.back();
  tensors_.emplace_back(last.output_side(), last.shape.channels, 0, max_samples);
  counting_ = even_offsets(widest, 1);
}

cv::Mat3f NetworkRunner::input(int sample) {
  Tensor& first = tensors_[0];
  return {first.side, first.side,
          reinterpret_cast<cv::Vec3f*>(&first.values[first.offset(sample, 0, 0)]),
          (first.offset(0, 1, 0) - first.offset(0, 0, 0)) * sizeof(float)};
}

void NetworkRunner::forward(const Network& network, int samples) {
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    const Network::Layer& layer = network.layers[index];
    const Tables& tables = tables_[index];
    Tensor& output = tensors_[index + 1];
    const auto positions = output.positions_of(samples);
    const auto channels = consecutive(output.channels);
    HWY_DYNAMIC_DISPATCH(set_to_biases)(layer.biases, positions, output.values.data());
    multiply_add({tensors_[index].values.data(), std::span(tables.patches).first(positions.size()),
                  tables.taps},
                 {layer.weights.data(), tables.weight_rows, channels},
                 {output.values.data(), positions, channels});
    if (index + 1 < tables_.size()) {
      HWY_DYNAMIC_DISPATCH(rectify)
      (output.values.data(), output.offset(samples, -output.padding, -output.padding));
    }
  }
  if (!cv::checkRange(tensors_.back().values))
    throw std::runtime_error("the training has diverged");
}

std::span<const float> NetworkRunner::output(int sample) const {
  const Tensor& last = tensors_.back();
  return std::span(last.values).subspan(last.offset(sample, 0, 0), last.channels);
}

std::span<float> NetworkRunner::output_gradient(int sample) {
  Tensor& last = tensors_.back();
  last.gradient.resize(last.values.size());
  return std::span(last.gradient).subspan(last.offset(sample, 0, 0), last.channels);
}

void NetworkRunner::backward(const Network& transposed, int samples, Network& gradient) {
  for (std::size_t index = tables_.size(); index-- > 0;) {
    const Tables& tables = tables_[index];
    Tensor& input = tensors_[index];
    const Tensor& output = tensors_[index + 1];
    const auto positions = output.positions_of(samples);
    const auto patches = std::span(tables.patches).first(positions.size());
    const auto channels = consecutive(output.channels);
    const IndexedMatrix<const float> by_output{output.gradient.data(), positions, channels};

    Network::Layer& by_weights = gradient.layers[index];
    HWY_DYNAMIC_DISPATCH(add_to_biases)(by_output.data, positions, by_weights.biases);
    multiply_add({input.values.data(), tables.taps, patches}, by_output,
                 {by_weights.weights.data(), tables.weight_rows, channels});
    if (index == 0) break;

    input.gradient.assign(input.values.size(), 0);
    multiply_add(by_output,
                 {transposed.layers[index].weights.data(), tables.transposed_rows,
                  consecutive(tables.taps.size())},
                 {input.gradient.data(), patches, tables.taps});
    HWY_DYNAMIC_DISPATCH(block_where_inactive)
    (input.values.data(), input.gradient.data(), static_cast<int>(input.values.size()));
  }
}

}  // namespace tangible
#endif
