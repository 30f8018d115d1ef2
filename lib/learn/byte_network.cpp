#include "learn/byte_network.hpp"

#include <algorithm>

namespace tangible {

void ByteRunner::resize(cv::Size input) {
  if (input == maps_[0].size) return;
  cv::Size size = input;
  for (std::size_t index = 0; index < maps_.size(); ++index) {
    const ByteNetwork::Layer& layer = network_->layers[index];
    Map& map = maps_[index];
    map.size = size;
    map.channels = layer.weights.depth / (layer.kernel * layer.kernel);
    map.border = network_->padded ? layer.kernel / 2 : 0;
    map.bytes.resize(static_cast<std::size_t>(map.pitch()) * (size.height + 2 * map.border) +
                     slack);
    if (map.border > 0) std::ranges::fill(map.bytes, 0);
    const int spare = 2 * map.border - layer.kernel;
    size = {(size.width + spare) / layer.stride + 1, (size.height + spare) / layer.stride + 1};
  }
  output_size_ = size;
  all_planned_ = false;
}

void ByteRunner::take_input(const std::uint8_t* pixels, cv::Size size) {
  resize(size);
  const std::ptrdiff_t row_bytes = size.width * maps_[0].channels;
  for (int y = 0; y < size.height; ++y)
    std::copy_n(pixels + y * row_bytes, row_bytes, input_row(y));
}

void ByteRunner::run(std::span<const cv::Point> wanted) {
  plan(wanted);
  all_planned_ = false;
  run_planned();
}

void ByteRunner::run() {
  if (!all_planned_) {
    std::vector<cv::Point> all(output_size_.area());
    for (int index = 0; cv::Point & place : all) {
      place = {index % output_size_.width, index / output_size_.width};
      ++index;
    }
    plan(all);
    all_planned_ = true;
  }
  run_planned();
}

void ByteRunner::plan(std::span<const cv::Point> wanted) {
  places_.assign(wanted.begin(), wanted.end());
  for (std::size_t index = maps_.size(); index-- > 0;) {
    const ByteNetwork::Layer& layer = network_->layers[index];
    Map& map = maps_[index];
    map.patches.resize(places_.size());
    map.targets.resize(places_.size());
    for (std::size_t at = 0; at < places_.size(); ++at) {
      map.patches[at] = map.offset(places_[at] * layer.stride - cv::Point(map.border, map.border));
      if (index + 1 < maps_.size()) map.targets[at] = maps_[index + 1].offset(places_[at]);
    }
    if (index == 0 || layer.kernel == 1) continue;

    const int width = map.size.width + 2 * map.border;
    needed_.assign(static_cast<std::size_t>(width) * (map.size.height + 2 * map.border), 0);
    for (const cv::Point& place : places_) {
      std::uint8_t* corner = &needed_[(place.y * width + place.x) * layer.stride];
      for (int row = 0; row < 3; ++row) std::fill_n(corner + row * width, 3, 1);
    }
    places_.resize(map.size.area() + 1);
    std::size_t count = 0;
    for (int y = 0; y < map.size.height; ++y) {
      const std::uint8_t* row = &needed_[(y + map.border) * width + map.border];
      for (int x = 0; x < map.size.width; count += row[x++]) places_[count] = {x, y};
    }
    places_.resize(count);
  }
}

void ByteRunner::run_planned() {
  for (std::size_t index = 0; index < maps_.size(); ++index) {
    const ByteNetwork::Layer& layer = network_->layers[index];
    const Map& map = maps_[index];
    const ByteRows rows{map.bytes.data(), map.patches, layer.kernel, map.pitch()};
    if (index + 1 < maps_.size()) {
      multiply(rows, layer.weights, layer.scales.data(), maps_[index + 1].bytes.data(),
               map.targets);
      continue;
    }
    const std::size_t channels = layer.scales.size();
    sums_.resize(map.patches.size() * channels);
    outputs_.resize(sums_.size());
    multiply(rows, layer.weights, sums_.data());
    for (std::size_t first = 0; first < sums_.size(); first += channels) {
      for (std::size_t channel = 0; channel < channels; ++channel)
        outputs_[first + channel] =
            static_cast<float>(sums_[first + channel]) * layer.scales[channel];
    }
  }
}

}  // namespace tangible
