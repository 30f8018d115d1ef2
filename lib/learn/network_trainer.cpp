#include "learn/network_trainer.hpp"

#include "core/parallel.hpp"

namespace tangible {
namespace {

constexpr int shard_count = 4;
constexpr int samples_per_pass = 6;
constexpr float peak_rate = 2.5e-3F;
constexpr float warm_up = 0.01F;
constexpr float weight_decay = 0.05F;
constexpr float momentum_decay = 0.92F;
constexpr float variance_decay = 0.99F;

Network zeroed(Network network) {
  for (Network::Layer& layer : network.layers) {
    std::ranges::fill(layer.weights, 0);
    std::ranges::fill(layer.biases, 0);
  }
  return network;
}

cv::Mat1f as_matrix(std::vector<float>& values, int rows) {
  return {rows, static_cast<int>(values.size()) / rows, values.data()};
}

cv::Mat1f product(const cv::Mat1f& left, const cv::Mat1f& right, bool transpose_left = false) {
  auto left_rows = even_offsets(left.rows, left.cols);
  auto left_columns = even_offsets(left.cols, 1);
  if (transpose_left) std::swap(left_rows, left_columns);
  cv::Mat1f result(static_cast<int>(left_rows.size()), right.cols, 0.0F);
  const auto rows = even_offsets(std::max(right.rows, result.rows), right.cols);
  const auto columns = even_offsets(right.cols, 1);
  multiply_add({left[0], left_rows, left_columns}, {right[0], rows, columns},
               {result[0], rows, columns});
  return result;
}

/// Brings all singular values near 1 by Newton-Schulz steps. Descending along the result (Jordan's
/// Muon) also moves the weights in their weak directions, and needs fewer samples than Adam.
cv::Mat1f orthogonalised(const cv::Mat1f& direction) {
  cv::Mat1f x = direction / (cv::norm(direction) + 1e-12);
  for (int step = 0; step < 5; ++step) {
    const cv::Mat1f gram = product(x, x, true);
    cv::Mat1f factor = 2.0315 * product(gram, gram) - 4.775 * gram;
    factor.diag() += 3.4445;
    x = product(x, factor);
  }
  return x;
}

void adam(std::span<float> values, std::span<const float> gradient, std::span<float> momentum,
          std::span<float> variance, float rate, int steps) {
  const float correction = std::sqrt(1 - std::pow(variance_decay, static_cast<float>(steps))) /
                           (1 - std::pow(momentum_decay, static_cast<float>(steps)));
  for (std::size_t i = 0; i < values.size(); ++i) {
    momentum[i] = std::lerp(gradient[i], momentum[i], momentum_decay);
    variance[i] = std::lerp(gradient[i] * gradient[i], variance[i], variance_decay);
    values[i] -= rate * correction * momentum[i] / (std::sqrt(variance[i]) + 1e-6F);
  }
}

}  // namespace

NetworkTrainer::NetworkTrainer(Network network)
    : network_(std::move(network)),
      transposed_(zeroed(network_)),
      momentum_(transposed_),
      variance_(transposed_),
      shards_(shard_count, {NetworkRunner(network_, samples_per_pass), transposed_}) {}

void NetworkTrainer::step(const Batch& batch, float progress) {
  parallel_for(network_.layers.size(), [&](int index) {
    Network::Layer& layer = network_.layers[index];
    cv::transpose(as_matrix(layer.weights, layer.fan_in()),
                  as_matrix(transposed_.layers[index].weights, layer.shape.channels));
  });
  parallel_for(shard_count, [&](int index) { run_shard(batch, index); });
  ++steps_;
  const float rate = peak_rate * std::min(0.1F + progress / warm_up, 1 - progress);
  parallel_for(network_.layers.size(), [&](int index) { update_layer(index, rate); });
}

void NetworkTrainer::run_shard(const Batch& batch, int index) {
  constexpr int shard_size = batch_size / shard_count;
  Shard& shard = shards_[index];
  shard.gradient = zeroed(std::move(shard.gradient));
  for (int first = index * shard_size; first < (index + 1) * shard_size;
       first += samples_per_pass) {
    for (int slot = 0; slot < samples_per_pass; ++slot)
      batch.fill(first + slot, shard.runner, slot);
    shard.runner.forward(network_, samples_per_pass);
    for (int slot = 0; slot < samples_per_pass; ++slot) {
      const std::span<float> gradient = shard.runner.output_gradient(slot);
      std::ranges::fill(gradient, 0);
      batch.judge(first + slot, shard.runner.output(slot), gradient);
    }
    shard.runner.backward(transposed_, samples_per_pass, shard.gradient);
  }
}

void NetworkTrainer::update_layer(std::size_t index, float rate) {
  Network::Layer& layer = network_.layers[index];
  Network::Layer& gradient = shards_[0].gradient.layers[index];
  Network::Layer& momentum = momentum_.layers[index];
  Network::Layer& variance = variance_.layers[index];
  for (int shard = 1; shard < shard_count; ++shard) {
    const Network::Layer& part = shards_[shard].gradient.layers[index];
    cv::add(gradient.weights, part.weights, gradient.weights);
    cv::add(gradient.biases, part.biases, gradient.biases);
  }
  adam(layer.biases, gradient.biases, momentum.biases, variance.biases, rate, steps_);
  if (index + 1 == network_.layers.size()) {
    adam(layer.weights, gradient.weights, momentum.weights, variance.weights, rate / 2, steps_);
    return;
  }
  const cv::Mat1f slope = as_matrix(gradient.weights, layer.fan_in());
  cv::Mat1f velocity = as_matrix(momentum.weights, layer.fan_in());
  cv::Mat1f weights = as_matrix(layer.weights, layer.fan_in());
  cv::scaleAdd(velocity, momentum_decay, slope, velocity);
  // This scale gives the step the size that Adam's would have, so that one rate serves both.
  const double scale = 0.2 * std::sqrt(std::max(weights.rows, weights.cols));
  cv::addWeighted(weights, 1 - rate * weight_decay,
                  orthogonalised(slope + momentum_decay * velocity), -rate * scale, 0, weights);
}

}  // namespace tangible
