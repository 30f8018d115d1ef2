#include "hands/infer/inference.hpp"

namespace tangible {

const bool Inference::available = false;

Inference::Inference(LayerGraph graph, cv::Size size) : graph_(std::move(graph)), size_(size) {
  throw std::runtime_error("this build has no XNNPACK, which the neural engine needs");
}

void Inference::run() {}

}  // namespace tangible
