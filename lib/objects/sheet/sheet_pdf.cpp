#include "objects/sheet/sheet_pdf.hpp"

#include <cairo-pdf.h>

#include <stdexcept>

#include "core/files.hpp"
#include "objects/sheet/sheet.hpp"

namespace tangible {
namespace {

// Lengths are in millimetres.
constexpr double points_per_millimetre = 72 / 25.4;
constexpr double cell = 1000.0 * sheet::cell;
constexpr double side_margin = 6.35;
constexpr double footer_height = 4;

/// As one path, so that no seams show between cells.
void draw_pattern(cairo_t* pen) {
  const cv::Mat1b& cells = sheet::pattern();
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.cols; ++x) {
      if (cells(y, x) == 0) cairo_rectangle(pen, x * cell, y * cell, cell, cell);
    }
  }
  cairo_fill(pen);
}

void draw_footer(cairo_t* pen) {
  constexpr int ruler_length = 100;
  cairo_set_line_width(pen, 0.15);
  for (int mark = 0; mark <= ruler_length; ++mark) {
    cairo_move_to(pen, mark, footer_height);
    cairo_rel_line_to(pen, 0, mark % 10 == 0 ? -2.6 : mark % 5 == 0 ? -1.8 : -1.1);
  }
  cairo_stroke(pen);
  cairo_set_font_size(pen, 2.6);
  cairo_move_to(pen, ruler_length + 3, footer_height - 0.5);
  cairo_show_text(pen,
                  "This ruler must measure 100 mm: print at actual size.   "
                  "This edge is the front.   x points right.");
}

}  // namespace

std::string sheet_pdf(Paper paper) {
  const cv::Size2d page = paper == Paper::a4 ? cv::Size2d(297, 210) : cv::Size2d(279.4, 215.9);
  const cv::Size2d pattern = cv::Size2d(sheet::pattern().size()) * cell;
  std::string bytes;
  const auto append = [](void* to, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(to)->append(data, data + size);
    return CAIRO_STATUS_SUCCESS;
  };
  cairo_surface_t* surface = cairo_pdf_surface_create_for_stream(
      append, &bytes, page.width * points_per_millimetre, page.height * points_per_millimetre);
  cairo_t* pen = cairo_create(surface);
  cairo_scale(pen, points_per_millimetre, points_per_millimetre);
  cairo_rectangle(pen, side_margin, 0, page.width - 2 * side_margin, page.height);
  cairo_clip(pen);
  cairo_translate(pen, (page.width - pattern.width) / 2,
                  (page.height - pattern.height - footer_height) / 2);
  draw_pattern(pen);
  cairo_translate(pen, cell * sheet::cells_per_square, pattern.height);
  draw_footer(pen);
  const cairo_status_t status = cairo_status(pen);
  cairo_destroy(pen);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) throw std::runtime_error(cairo_status_to_string(status));
  return bytes + "% " + maker_mark + '\n';
}

}  // namespace tangible
