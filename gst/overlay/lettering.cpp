#include "overlay/lettering.hpp"

#include <glib.h>

#include <map>
#include <opencv2/core.hpp>
#include <tuple>

#include "overlay/cairo_handles.hpp"

namespace tangible {
namespace {

CairoPen pen_for(const CairoSurface& surface, int height, double stretch) {
  CairoPen pen(cairo_create(surface.get()));
  cairo_scale(pen.get(), height * stretch, height);
  cairo_select_font_face(pen.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
  cairo_set_font_size(pen.get(), 0.76);
  return pen;
}

cv::Mat1b rasterise(const std::string& text, int height, double stretch) {
  constexpr double margin = 0.22;  // these are shares of the height
  constexpr double baseline = 0.77;
  constexpr double max_width = 16384;
  g_autofree char* valid = g_utf8_make_valid(text.c_str(), -1);
  cairo_text_extents_t extents;
  const CairoSurface nothing(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
  cairo_text_extents(pen_for(nothing, height, stretch).get(), valid, &extents);

  const int width =
      cvCeil(std::clamp((extents.x_advance + 2 * margin) * height * stretch, 1.0, max_width));
  cv::Mat1b padded(height, cairo_format_stride_for_width(CAIRO_FORMAT_A8, width), uchar{0});
  const CairoSurface surface(cairo_image_surface_create_for_data(padded.data, CAIRO_FORMAT_A8,
                                                                 width, height, padded.cols));
  const CairoPen pen = pen_for(surface, height, stretch);
  cairo_move_to(pen.get(), margin, baseline);
  cairo_show_text(pen.get(), valid);
  cairo_surface_flush(surface.get());
  return padded.colRange(0, width);
}

}  // namespace

cv::Mat1b lettering(const std::string& text, int height, double stretch) {
  constexpr std::size_t max_remembered = 256;
  thread_local std::map<std::tuple<std::string, int, double>, cv::Mat1b> remembered;
  if (remembered.size() > max_remembered) remembered.clear();
  cv::Mat1b& coverage = remembered[{text, height, stretch}];
  if (coverage.empty()) coverage = rasterise(text, height, stretch);
  return coverage;
}

}  // namespace tangible
