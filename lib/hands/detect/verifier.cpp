#include "hands/detect/verifier.hpp"

namespace tangible {

Verifier::Verdict Verifier::verify(const WorkingImage& image, const Box& proposal) {
  const cv::Mat3f patch = network_.input();
  const Box region = square_around(centre(proposal), context * longer_side(proposal));
  const int level =
      std::clamp(cvFloor(std::log2(region.width / patch.cols)), 0, WorkingImage::level_count - 1);
  write_patch(image.levels[level], scaled(region, std::exp2(-static_cast<float>(level))), cast_kept,
              resampler_, patch);
  network_.run();
  const auto output = network_.outputs(0, 1 + BoxCode().size());
  return {decode_box(output.subspan(1), proposal), output[0], network_.features()};
}

}  // namespace tangible
