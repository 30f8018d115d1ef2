#include "image/frame_view.hpp"

namespace tangible {

FrameView FrameView::of(const cv::Mat& image) {
  CV_Assert(!image.empty() && image.depth() == CV_8U && image.channels() != 2);
  FrameView view;
  view.visible = {cv::Point(), image.size()};
  view.component_count = std::min(image.channels(), 3);
  for (int index = 0; index < view.component_count; ++index) {
    view.components[index] = {.plane = image.data,
                              .stride = static_cast<std::ptrdiff_t>(image.step),
                              .offset = view.component_count - 1 - index,
                              .step = image.channels()};
  }
  if (view.component_count == 1) view.to_rgb = grey_to_rgb();
  return view;
}

cv::Matx34f yuv_to_rgb(double kr, double kb, bool full_range, int unit) {
  const double kg = 1 - kr - kb;
  const cv::Matx33d mix(1, 0, 2 * (1 - kr),                                   //
                        1, -2 * kb * (1 - kb) / kg, -2 * kr * (1 - kr) / kg,  //
                        1, 2 * (1 - kb), 0);
  const double luma = full_range ? 1 : 255.0 / 219;
  const double chroma = full_range ? 1 : 255.0 / 224;
  const cv::Matx34d expand(luma / unit, 0, 0, full_range ? 0 : -16 * luma,  //
                           0, chroma / unit, 0, -128 * chroma,              //
                           0, 0, chroma / unit, -128 * chroma);
  return mix * expand;
}

cv::Matx34f limited_rgb_to_rgb() {
  return cv::Matx34f(1, 0, 0, -16, 0, 1, 0, -16, 0, 0, 1, -16) * (255.0F / 219);
}

cv::Matx34f grey_to_rgb() { return {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}; }

}  // namespace tangible
