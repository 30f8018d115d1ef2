#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learn/network_runner.hpp"

namespace tangible {

/// Gradient descent on all cores, with a result that does not depend on their number.
class NetworkTrainer {
 public:
  static constexpr int batch_size = 96;

  /// Both are called from several threads, once for each `index` in the batch.
  struct Batch {
    /// Writes sample `index` to the runner's input `slot`.
    std::function<void(int index, NetworkRunner& runner, int slot)> fill;
    /// Writes the gradient of that sample's loss by the output; it arrives zeroed.
    std::function<void(int index, std::span<const float> output, std::span<float> gradient)> judge;
  };

  explicit NetworkTrainer(Network network);

  /// `progress` runs from 0 to 1 over the training, and sets the learning rate.
  void step(const Batch& batch, float progress);
  [[nodiscard]] const Network& network() const { return network_; }

 private:
  struct Shard {
    NetworkRunner runner;
    Network gradient;
  };

  void run_shard(const Batch& batch, int index);
  void update_layer(std::size_t index, float rate);

  Network network_;
  Network transposed_;
  Network momentum_;
  Network variance_;
  std::vector<Shard> shards_;
  int steps_ = 0;
};

}  // namespace tangible
