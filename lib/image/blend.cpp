#include "image/blend.hpp"

namespace tangible {
namespace {

/// `from_bgra` gives a premultiplied pixel's share of the component's value.
template <class Sample>
void blend_component(const FrameView::Component& component, const cv::Vec4f& from_bgra,
                     const cv::Mat4b& overlay, cv::Point corner) {
  const cv::Size block = component.subsampling;
  const cv::Point end = corner + cv::Point(overlay.size());
  for (int y = corner.y / block.height; y * block.height < end.y; ++y) {
    auto* row = reinterpret_cast<Sample*>(const_cast<std::uint8_t*>(component.plane) +
                                          y * component.stride) +
                component.offset;
    const int top = std::max(y * block.height, corner.y) - corner.y;
    const int bottom = std::min((y + 1) * block.height, end.y) - corner.y - 1;
    const cv::Vec4b* upper = overlay[top];
    const cv::Vec4b* lower = overlay[bottom];
    for (int x = corner.x / block.width; x * block.width < end.x; ++x) {
      // Two opposite corners stand for a block of up to 2x2 pixels.
      const cv::Vec4b& first = upper[std::max(x * block.width, corner.x) - corner.x];
      const cv::Vec4b& last = lower[std::min((x + 1) * block.width, end.x) - corner.x - 1];
      if (first[3] == 0 && last[3] == 0) continue;
      const cv::Vec4f pixel = (cv::Vec4f(first) + cv::Vec4f(last)) * 0.5F;
      Sample& sample = row[x * component.step];
      sample = cv::saturate_cast<Sample>(from_bgra.dot(pixel) + sample * (1 - pixel[3] / 255));
    }
  }
}

}  // namespace

void blend_onto(const FrameView& frame, const cv::Mat4b& overlay, cv::Point corner) {
  cv::Matx33f from_rgb;
  cv::invert(frame.to_rgb.get_minor<3, 3>(0, 0), from_rgb,
             cv::DECOMP_SVD);  // grey has only a pseudo-inverse
  const cv::Matx31f black = -(from_rgb * frame.to_rgb.col(3));
  const auto blend =
      frame.sample_bytes == 1 ? blend_component<std::uint8_t> : blend_component<std::uint16_t>;
  for (int index = 0; index < frame.component_count; ++index) {
    blend(frame.components[index],
          {from_rgb(index, 2), from_rgb(index, 1), from_rgb(index, 0), black(index) / 255}, overlay,
          corner + frame.visible.tl());
  }
}

}  // namespace tangible
