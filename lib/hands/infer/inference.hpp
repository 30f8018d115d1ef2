#pragma once

#include <memory>
#include <span>

#include "hands/infer/layer_graph.hpp"

struct xnn_runtime;

namespace tangible {

/// Runs a LayerGraph on XNNPACK, in the calling thread. The picture need not have the size that the
/// network was trained at: the cost goes with its area.
class Inference {
 public:
  /// False in a build without XNNPACK, where the constructor throws.
  static const bool available;

  /// Throws std::runtime_error with the reason, if the layers do not fit each other at this size.
  Inference(LayerGraph graph, cv::Size size);
  Inference(Inference&&) = default;
  Inference& operator=(Inference&&) = default;

  [[nodiscard]] cv::Size size() const { return size_; }
  /// Rows of RGB pixels.
  std::span<float> input() { return {input_.data(), static_cast<std::size_t>(size_.area()) * 3}; }
  void run();
  [[nodiscard]] std::span<const float> output(std::size_t index) const {
    return outputs_.at(index);
  }

 private:
  LayerGraph graph_;  ///< XNNPACK may read its weights at each run
  cv::Size size_;
  std::vector<float> input_;
  std::vector<std::vector<float>> outputs_;
  std::shared_ptr<xnn_runtime> runtime_;
};

}  // namespace tangible
