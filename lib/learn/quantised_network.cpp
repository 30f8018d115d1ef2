#include "learn/quantised_network.hpp"

#include <opencv2/imgproc.hpp>
#include <stdexcept>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/quantised_network.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

using Layer = QuantisedNetwork::Layer;

float peak_of(std::span<const float> values) {
  Floats even = splat(0);
  Floats odd = splat(0);
  for (std::size_t index = 0; index < values.size(); index += 2 * float_lanes) {
    even = hn::Max(even, hn::Abs(load(&values[index])));
    odd = hn::Max(odd, hn::Abs(load(&values[index + float_lanes])));
  }
  return hn::GetLane(hn::MaxOfLanes(floats, hn::Max(even, odd)));
}

void run_layer(const float* values, float step, Layer& layer) {
  const int length = layer.input_side * layer.input_channels;
  const Floats gain = splat(1 / step);
  const Floats zero = splat(static_cast<float>(layer.zero));
  for (int y = 0; y < layer.input_side; ++y, values += length) {
    std::uint8_t* row = &layer.input[layer.first_value + y * layer.pitch];
    for (int x = 0; x < length; x += float_lanes)
      store(hn::MulAdd(load(values + x), gain, zero), row + x);
  }
  multiply({layer.input.data(), layer.patches, layer.kernel, layer.pitch}, layer.weights,
           layer.sums.data());
  const std::size_t channels = layer.biases.size();
  for (std::size_t channel = 0; channel < channels; channel += float_lanes) {
    const Floats scale = load(&layer.weight_steps[channel]) * splat(step);
    const Floats bias = load(&layer.biases[channel]);
    for (std::size_t at = 0; at < layer.output.size(); at += channels) {
      const std::int32_t* coarse = &layer.sums[2 * at + channel];
      const Floats sum = hn::MulAdd(hn::ConvertTo(floats, hn::LoadU(ints, coarse + channels)),
                                    splat(1 / QuantisedNetwork::fine_steps),
                                    hn::ConvertTo(floats, hn::LoadU(ints, coarse)));
      store(hn::Max(hn::MulAdd(sum, scale, bias), splat(layer.least)), &layer.output[at + channel]);
    }
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

HWY_EXPORT(peak_of);
HWY_EXPORT(run_layer);

constexpr float least_step = 1e-12F;

}  // namespace

QuantisedNetwork::Layer::Layer(const Network::Layer& trained, bool is_first, bool is_last)
    : input_side(trained.input_side),
      input_channels(static_cast<int>(cv::alignSize(trained.input_channels, 4))),
      kernel(trained.shape.kernel),
      zero(is_first ? 128 : 0),
      pitch((input_side + 2 * trained.padding()) * input_channels),
      first_value(trained.padding() * (pitch + input_channels)),
      least(is_last ? -INFINITY : 0),
      input(pitch * (input_side + 2 * trained.padding()), zero),
      weights(kernel * kernel * input_channels, 2 * trained.shape.channels),
      biases(trained.biases) {
  for (int y = 0; y < trained.output_side(); ++y) {
    for (int x = 0; x < trained.output_side(); ++x)
      patches.push_back(trained.shape.stride * (y * pitch + x * input_channels));
  }
  const int channels = trained.shape.channels;
  output.resize(patches.size() * channels);
  sums.resize(2 * output.size());

  std::vector<std::int8_t> column(weights.depth);
  for (int channel = 0; channel < channels; ++channel) {
    const auto weight = [&](int row) { return trained.weights[row * channels + channel]; };
    float step = least_step;
    for (int row = 0; row < trained.fan_in(); ++row)
      step = std::max(step, std::abs(weight(row)) / ByteWeights::largest);
    for (int part = 0; part < 2; ++part) {
      int sum = 0;
      for (int row = 0; row < trained.fan_in(); ++row) {
        const auto [tap, input_channel] = std::div(row, trained.input_channels);
        const float steps = weight(row) / step;
        const int rounded = cvRound(part == 0 ? steps : (steps - cvRound(steps)) * fine_steps);
        column[tap * input_channels + input_channel] = static_cast<std::int8_t>(rounded);
        sum += rounded;
      }
      weights.set_column(part * channels + channel, column, -zero * sum);
    }
    weight_steps.push_back(step);
  }
}

QuantisedNetwork::QuantisedNetwork(const Network& network)
    : input_(network.layers[0].input_side, network.layers[0].input_side) {
  for (const Network::Layer& layer : network.layers)
    layers_.emplace_back(layer, layers_.empty(), &layer == &network.layers.back());
}

void QuantisedNetwork::run() {
  constexpr float largest_sane = 1e12F;
  cv::cvtColor(input_, padded_input_, cv::COLOR_RGB2RGBA);
  std::span<const float> values(padded_input_.ptr<float>(), 4 * padded_input_.total());
  for (Layer& layer : layers_) {
    const float peak = HWY_DYNAMIC_DISPATCH(peak_of)(values);
    if (!(peak < largest_sane))
      throw std::runtime_error("the model is damaged: its network overflows");
    HWY_DYNAMIC_DISPATCH(run_layer)
    (values.data(), std::max(peak / (255 - layer.zero), least_step), layer);
    features_ = std::exchange(values, layer.output);
  }
}

}  // namespace tangible
#endif
