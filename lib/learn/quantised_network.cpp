#include "learn/quantised_network.hpp"

#include <cstring>
#include <stdexcept>

#include "learn/matrix_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/quantised_network.cpp"
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace tangible::HWY_NAMESPACE {

using Layer = QuantisedNetwork::Layer;
using Ints = hn::Vec<decltype(ints)>;

float peak_of(std::span<const float> values) {
  Floats even = splat(0);
  Floats odd = splat(0);
  for (std::size_t index = 0; index < values.size(); index += 2 * float_lanes) {
    even = hn::Max(even, hn::Abs(load(&values[index])));
    odd = hn::Max(odd, hn::Abs(load(&values[index + float_lanes])));
  }
  return hn::GetLane(hn::MaxOfLanes(floats, hn::Max(even, odd)));
}

void quantise_input(const float* values, Layer& layer) {
  const Floats gain = splat(1 / layer.input_step);
  const int length = layer.row_length;
  for (int y = 0; y < layer.input_side; ++y, values += length) {
    std::int16_t* row = &layer.input[layer.first_value + y * layer.row_pitch];
    for (int x = 0; x < length; x += float_lanes) store(load(values + x) * gain, row + x);
  }
}

/// Each lane of both holds two 16-bit numbers.
HWY_INLINE Ints pair_products(Ints left, Ints right) {
#if HWY_TARGET == HWY_SCALAR
  const auto lower = [](Ints pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
  return lower(left) * lower(right) + hn::ShiftRight<16>(left) * hn::ShiftRight<16>(right);
#else
  const hn::Repartition<std::int16_t, FloatTag> halves;
  Ints second = hn::Zero(ints);
  const Ints first = hn::ReorderWidenMulAccumulate(
      ints, hn::BitCast(halves, left), hn::BitCast(halves, right), hn::Zero(ints), second);
  return hn::RearrangeToOddPlusEven(first, second);
#endif
}

constexpr int tile_positions = 5;

template <int Positions>
void convolve_tile(Layer& layer, int position, int channel) {
  std::array<const std::int16_t*, Positions> patches{};
  std::array<Ints, Positions> low;
  std::array<Ints, Positions> high;
#pragma GCC unroll 5
  for (int p = 0; p < Positions; ++p) {
    patches[p] = &layer.input[layer.patches[position + p]];
    low[p] = high[p] = hn::Zero(ints);
  }
  const int in_run = channel % column_run;
  const auto* weights = reinterpret_cast<const std::int32_t*>(layer.weights.data()) +
                        (channel - in_run) * layer.pairs.size() + in_run;
  for (const std::ptrdiff_t pair : layer.pairs) {
    const Ints low_weights = hn::LoadU(ints, weights);
    const Ints high_weights = hn::LoadU(ints, weights + float_lanes);
    weights += column_run;
#pragma GCC unroll 5
    for (int p = 0; p < Positions; ++p) {
      std::int32_t both = 0;
      std::memcpy(&both, patches[p] + pair, sizeof both);
      low[p] += pair_products(hn::Set(ints, both), low_weights);
      high[p] += pair_products(hn::Set(ints, both), high_weights);
    }
  }
  const auto finish = [&](Ints sum, int at, int c) HWY_ATTR {
    const Floats step = load(&layer.weight_steps[c]) * splat(layer.input_step);
    store(hn::Max(hn::MulAdd(hn::ConvertTo(floats, sum), step, load(&layer.biases[c])),
                  splat(layer.least)),
          &layer.output[at * layer.biases.size() + c]);
  };
#pragma GCC unroll 5
  for (int p = 0; p < Positions; ++p) {
    finish(low[p], position + p, channel);
    finish(high[p], position + p, channel + float_lanes);
  }
}

void convolve(Layer& layer, int first_channel, int end_channel) {
  constexpr std::array tiles{convolve_tile<1>, convolve_tile<2>, convolve_tile<3>, convolve_tile<4>,
                             convolve_tile<tile_positions>};
  const int positions = static_cast<int>(layer.patches.size());
  for (int channel = first_channel / column_run * column_run; channel < end_channel;
       channel += 2 * float_lanes) {
    for (int position = 0; position < positions; position += tile_positions)
      tiles[std::min(tile_positions, positions - position) - 1](layer, position, channel);
  }
}

}  // namespace tangible::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tangible {
namespace {

HWY_EXPORT(peak_of);
HWY_EXPORT(quantise_input);
HWY_EXPORT(convolve);

// Rounding at most doubles the weights' sum, so no sum of products passes 2^31.
constexpr float largest_input = (1 << 12) - 1;
constexpr float largest_weight_sum = 1 << 18;
constexpr float least_step = 1e-12F;

std::vector<float> weight_steps_of(const Network::Layer& layer) {
  const int channels = layer.shape.channels;
  std::vector<float> peaks(channels);
  std::vector<float> steps(channels);
  for (int row = 0; row < layer.fan_in(); ++row) {
    for (int c = 0; c < channels; ++c) {
      const float size = std::abs(layer.weights[row * channels + c]);
      peaks[c] = std::max(peaks[c], size);
      steps[c] += size / largest_weight_sum;
    }
  }
  for (int c = 0; c < channels; ++c)
    steps[c] = std::max({steps[c], peaks[c] / INT16_MAX, least_step});
  return steps;
}

}  // namespace

QuantisedNetwork::Layer::Layer(const Network::Layer& trained, float least)
    : input_side(trained.input_side),
      row_length(input_side * trained.input_channels),
      row_pitch(row_length + 2 * trained.padding() * trained.input_channels),
      first_value(trained.padding() * (row_pitch + trained.input_channels)),
      least(least),
      input(row_pitch * (input_side + 2 * trained.padding()) + 1),
      weight_steps(weight_steps_of(trained)),
      biases(trained.biases) {
  const auto [kernel, stride, channels] = trained.shape;
  for (int y = 0; y < trained.output_side(); ++y) {
    for (int x = 0; x < trained.output_side(); ++x)
      patches.push_back(stride * (y * row_pitch + x * trained.input_channels));
  }
  output.resize(patches.size() * channels);

  // A kernel row of odd length ends in half a pair, whose other half weighs nothing.
  const int kernel_row = kernel * trained.input_channels;
  weights.resize(static_cast<std::size_t>(kernel) * cv::alignSize(kernel_row, 2) * channels);
  const std::size_t run_pitch = weights.size() / (channels / column_run);
  for (int y = 0; y < kernel; ++y) {
    for (int along = 0; along < kernel_row; ++along) {
      if (along % 2 == 0) pairs.push_back(y * row_pitch + along);
      const float* values = &trained.weights[(y * kernel_row + along) * channels];
      std::int16_t* half = &weights[2 * column_run * (pairs.size() - 1) + along % 2];
      for (int c = 0; c < channels; ++c)
        half[c / column_run * run_pitch + c % column_run * 2] =
            cv::saturate_cast<std::int16_t>(values[c] / weight_steps[c]);
    }
  }
}

QuantisedNetwork::QuantisedNetwork(const Network& network) {
  for (const Network::Layer& layer : network.layers)
    layers_.emplace_back(layer, &layer == &network.layers.back() ? -INFINITY : 0);
  input_.resize(layers_[0].input_side * layers_[0].row_length);
}

cv::Mat3f QuantisedNetwork::input() {
  return {layers_[0].input_side, layers_[0].input_side,
          reinterpret_cast<cv::Vec3f*>(input_.data())};
}

void QuantisedNetwork::run() {
  constexpr float largest_sane = 1e12F;
  features_ = input_;
  for (Layer& layer : layers_) {
    const float peak = HWY_DYNAMIC_DISPATCH(peak_of)(features_);
    if (!(peak < largest_sane))
      throw std::runtime_error("the model is damaged: its network overflows");
    layer.input_step = std::max(peak / largest_input, least_step);
    HWY_DYNAMIC_DISPATCH(quantise_input)(features_.data(), layer);
    if (&layer == &layers_.back()) return;
    HWY_DYNAMIC_DISPATCH(convolve)(layer, 0, static_cast<int>(layer.biases.size()));
    features_ = layer.output;
  }
}

std::span<const float> QuantisedNetwork::outputs(int first, int count) {
  HWY_DYNAMIC_DISPATCH(convolve)(layers_.back(), first, first + count);
  return std::span(layers_.back().output).subspan(first, count);
}

}  // namespace tangible
#endif
