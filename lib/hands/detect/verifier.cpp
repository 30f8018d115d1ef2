#include "hands/detect/verifier.hpp"

namespace tangible {

Verifier::Verifier(Network network)
    : head_(network.layers.back()),
      body_{{network.layers.begin(), network.layers.end() - 1}},
      runner_(body_, 1),
      features_(1, head_.input_channels) {}

Verifier::Verdict Verifier::verify(const WorkingImage& image, const Box& proposal) {
  const int side = body_.layers[0].input_side;
  const Box region = square_around(centre(proposal), context * longer_side(proposal));
  const int level =
      std::clamp(cvFloor(std::log2(region.width / side)), 0, WorkingImage::level_count - 1);
  write_patch(image.levels[level], scaled(region, std::exp2(-static_cast<float>(level))), side,
              cast_kept, resampler_, runner_, 0);
  runner_.forward(body_, 1);
  std::array<float, 1 + BoxCode().size()> output{};
  std::copy_n(head_.biases.begin(), output.size(), output.begin());
  for (int feature = 0; feature < features_.cols; ++feature) {
    features_(feature) = std::max(0.0F, runner_.output(0)[feature]);
    for (std::size_t index = 0; index < output.size(); ++index)
      output[index] += features_(feature) * head_.weights[feature * head_.shape.channels + index];
  }
  return {decode_box(std::span(output).subspan(1), proposal), output[0], features_};
}

}  // namespace tangible
