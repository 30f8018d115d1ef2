#include "output/canvas.hpp"

#include <numbers>

#include "image/blend.hpp"

namespace tangible {

Canvas::Canvas(cv::Size analysis, cv::Size frame)
    : analysis_(analysis),
      frame_(frame),
      recording_(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, nullptr),
                 cairo_surface_destroy),
      pen_(cairo_create(recording_.get()), cairo_destroy) {
  cairo_scale(pen_.get(), static_cast<double>(frame.width) / analysis.width,
              static_cast<double>(frame.height) / analysis.height);
  cairo_set_line_join(pen_.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(pen_.get(), CAIRO_LINE_CAP_ROUND);
}

cairo_t* Canvas::with(Colour colour) {
  cairo_set_source_rgba(pen_.get(), colour.red, colour.green, colour.blue, colour.alpha);
  return pen_.get();
}

void Canvas::box(const Box& box, Colour colour, double thickness) {
  cairo_t* pen = with(colour);
  cairo_set_line_width(pen, thickness);
  cairo_rectangle(pen, box.x, box.y, box.width, box.height);
  cairo_stroke(pen);
}

void Canvas::line(Point from, Point to, Colour colour, double thickness) {
  cairo_t* pen = with(colour);
  cairo_set_line_width(pen, thickness);
  cairo_move_to(pen, from.x, from.y);
  cairo_line_to(pen, to.x, to.y);
  cairo_stroke(pen);
}

void Canvas::dots(std::span<const Point> places, Colour colour, double radius) {
  cairo_t* pen = with(colour);
  for (const Point& place : places) {
    cairo_new_sub_path(pen);
    cairo_arc(pen, place.x, place.y, radius, 0, 2 * std::numbers::pi);
  }
  cairo_fill(pen);
}

void Canvas::label(const std::string& text, Point corner, Colour colour) {
  constexpr double height = 11;
  constexpr double padding = 2.5;
  cairo_t* pen = with(colour);
  cairo_select_font_face(pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
  cairo_set_font_size(pen, height - padding);
  cairo_text_extents_t extents;
  cairo_text_extents(pen, text.c_str(), &extents);
  const double width = extents.x_advance + 2 * padding;
  const double left = std::max(0.0, std::min<double>(corner.x, analysis_.width - width));
  const double top = std::max(0.0, corner.y - height);
  cairo_rectangle(pen, left, top, width, height);
  cairo_fill(pen);
  cairo_move_to(pen, left + padding, top + height - padding);
  cairo_text_path(with({0, 0, 0}), text.c_str());
  cairo_fill(pen);
}

void Canvas::tint(const cv::Mat1b& mask, Colour colour) {
  const Surface stencil(cairo_image_surface_create(CAIRO_FORMAT_A8, mask.cols, mask.rows),
                        cairo_surface_destroy);
  mask.copyTo(cv::Mat1b(mask.rows, mask.cols, cairo_image_surface_get_data(stencil.get()),
                        cairo_image_surface_get_stride(stencil.get())));
  cairo_surface_mark_dirty(stencil.get());
  cairo_t* pen = with(colour);
  cairo_save(pen);
  cairo_scale(pen, static_cast<double>(analysis_.width) / mask.cols,
              static_cast<double>(analysis_.height) / mask.rows);
  cairo_mask_surface(pen, stencil.get(), 0, 0);
  cairo_restore(pen);
}

void Canvas::image(const cv::Mat4b& premultiplied_bgra, cv::Point top_left_in_frame_pixels) {
  if (premultiplied_bgra.empty()) return;
  const cv::Size size = premultiplied_bgra.size();
  const Surface copy(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height),
                     cairo_surface_destroy);
  premultiplied_bgra.copyTo(cv::Mat(size, CV_8UC4, cairo_image_surface_get_data(copy.get()),
                                    cairo_image_surface_get_stride(copy.get())));
  cairo_surface_mark_dirty(copy.get());
  cairo_t* pen = pen_.get();
  cairo_save(pen);
  cairo_identity_matrix(pen);
  cairo_set_source_surface(pen, copy.get(), top_left_in_frame_pixels.x, top_left_in_frame_pixels.y);
  cairo_paint(pen);
  cairo_restore(pen);
}

cv::Rect Canvas::inked() const {
  cv::Rect2d ink;
  cairo_recording_surface_ink_extents(recording_.get(), &ink.x, &ink.y, &ink.width, &ink.height);
  return cells_under(ink, 1, frame_);
}

void Canvas::lay_onto(const FrameView& frame, std::vector<cv::Vec4b>& scratch) const {
  const cv::Rect area = inked();
  scratch.assign(area.area(), {});
  cv::Mat4b pixels(area.height, area.width, scratch.data());
  const Surface raster(
      cairo_image_surface_create_for_data(pixels.data, CAIRO_FORMAT_ARGB32, area.width, area.height,
                                          static_cast<int>(pixels.step)),
      cairo_surface_destroy);
  const Context replay(cairo_create(raster.get()), cairo_destroy);
  cairo_set_source_surface(replay.get(), recording_.get(), -area.x, -area.y);
  cairo_paint(replay.get());
  cairo_surface_flush(raster.get());
  blend_onto(frame, pixels, area.tl());
}

}  // namespace tangible
