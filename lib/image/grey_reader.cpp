#include "image/grey_reader.hpp"

namespace tangible {

void GreyReader::read(const FrameView& frame, cv::Size size, cv::Mat1b& grey) {
  constexpr int rows_per_target = 2;
  const int index = frame.to_rgb(1, 0) != 0 ? 0 : 1;
  const FrameView::Component& component = frame.components[index];
  const cv::Rect visible = frame.visible;
  const int row_step = std::max(1, visible.height / (size.height * rows_per_target));
  const int row_count = visible.height / row_step;
  columns_.plan(visible.width, 0, static_cast<float>(visible.width), size.width);
  rows_.plan(row_count, 0, static_cast<float>(visible.height) / row_step, size.height);
  blended_.resize(columns_.row_floats(component.step));
  values_.resize(size);

  const std::uint8_t* corner = component.plane + (visible.y + row_step / 2) * component.stride +
                               visible.x * component.step * frame.sample_bytes;
  for (int y = 0; y < size.height; ++y) {
    blend_rows(corner, frame.sample_bytes, component.stride * row_step,
               visible.width * component.step, rows_, y, blended_.data());
    blend_columns(&blended_[component.offset], component.step, columns_, values_[y]);
  }
  const float gain = frame.to_rgb(1, index);
  values_.mat().convertTo(grey, CV_8U, gain);
}

}  // namespace tangible
