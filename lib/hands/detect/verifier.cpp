#include "hands/detect/verifier.hpp"

namespace tangible {

Verifier::Verdict Verifier::verify(const WorkingImage& image, const Box& proposal) {
  const int side = network_.layers[0].input_side;
  const Box region = square_around(centre(proposal), context * longer_side(proposal));
  const int level =
      std::clamp(cvFloor(std::log2(region.width / side)), 0, WorkingImage::level_count - 1);
  write_patch(image.levels[level], scaled(region, std::exp2(-static_cast<float>(level))), side,
              cast_kept, resampler_, runner_, 0);
  runner_.forward(network_, 1);
  const std::span<const float> output = runner_.output(0);
  return {decode_box(output.subspan(1), proposal), output[0]};
}

}  // namespace tangible
