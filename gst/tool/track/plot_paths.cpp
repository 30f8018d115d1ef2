#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <zlib.h>

#include <numbers>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "overlay/cairo_handles.hpp"
#include "overlay/canvas.hpp"
#include "tool/track/outputs.hpp"
#include "tool/track/paths.hpp"

namespace tangible {
namespace {

constexpr float longer_side = 1000;
constexpr float margin = 50;

class Plot {
 public:
  Plot(cairo_surface_t* surface, cv::Size2f frame) : pen_(cairo_create(surface)), frame_(frame) {
    cairo_select_font_face(use({0.08, 0.09, 0.11}), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           CAIRO_FONT_WEIGHT_NORMAL);
    cairo_paint(pen_.get());
    cairo_translate(pen_.get(), margin, margin);
    cairo_set_font_size(pen_.get(), 15);
    cairo_set_line_join(pen_.get(), CAIRO_LINE_JOIN_ROUND);
  }

  static float scale_for(cv::Size2f frame) {
    return longer_side / std::max(frame.width, frame.height);
  }

  /// Marked in the frame's pixels.
  void draw_grid() {
    const float rough = std::max(1.0F, std::max(frame_.width, frame_.height) / 5);
    const int decade = cvRound(std::pow(10, std::floor(std::log10(rough))));
    const int step = decade * (rough >= 5.0F * decade ? 5 : rough >= 2.0F * decade ? 2 : 1);
    const Point end = Point(frame_) * scale_for(frame_);
    const Colour grey = white.faded(0.6);
    for (int x = 0; x <= frame_.width; x += step) {
      trace({Point(x, 0), Point(x, frame_.height)}, white.faded(0.12), 1);
      write(std::to_string(x), {x * scale_for(frame_) - 4, -10}, grey);
    }
    for (int y = step; y <= frame_.height; y += step) {
      trace({Point(0, y), Point(frame_.width, y)}, white.faded(0.12), 1);
      write(std::to_string(y), {5 - margin, y * scale_for(frame_) + 5}, grey);
    }
    cairo_rectangle(use(grey), 0, 0, end.x, end.y);
    cairo_stroke(pen_.get());
    write("Pixels. A path runs from its ring to its dot.", {0, end.y + 28}, grey);
  }

  void draw_path(const std::string& name, const Paths::Path& path) {
    const Colour colour = colour_of(path.id);
    for (const std::vector<Point>& stretch : path.stretches) trace(stretch, colour, 2);
    const Point first = path.stretches.front().front() * scale_for(frame_);
    const Point last = path.stretches.back().back() * scale_for(frame_);
    cairo_new_sub_path(pen_.get());
    cairo_arc(pen_.get(), first.x, first.y, 7, 0, 2 * std::numbers::pi);
    cairo_stroke(pen_.get());
    cairo_arc(pen_.get(), last.x, last.y, 4.5, 0, 2 * std::numbers::pi);
    cairo_fill(pen_.get());
    write(name, last + Point(10, -8), colour);
  }

 private:
  cairo_t* use(Colour colour) {
    cairo_set_source_rgba(pen_.get(), colour.red, colour.green, colour.blue, colour.alpha);
    return pen_.get();
  }
  void trace(const std::vector<Point>& points, Colour colour, double thickness) {
    const float scale = scale_for(frame_);
    cairo_set_line_width(use(colour), thickness);
    for (const Point& point : points) cairo_line_to(pen_.get(), point.x * scale, point.y * scale);
    cairo_stroke(pen_.get());
  }
  void write(const std::string& text, Point start, Colour colour) {
    cairo_text_extents_t extents;
    cairo_text_extents(use(colour), text.c_str(), &extents);
    const double last_start = frame_.width * scale_for(frame_) + margin - extents.x_advance;
    cairo_move_to(pen_.get(), std::min<double>(start.x, last_start), start.y);
    cairo_show_text(pen_.get(), text.c_str());
    cairo_new_path(pen_.get());
  }

  CairoPen pen_;
  cv::Size2f frame_;
};

cairo_status_t append_to(void* bytes, const unsigned char* data, unsigned length) {
  static_cast<std::string*>(bytes)->append(data, data + length);
  return CAIRO_STATUS_SUCCESS;
}

void add_maker_mark(const std::string& extension, std::string& bytes) {
  if (extension != ".png") {
    bytes += cv::format(extension == ".svg" ? "<!-- %s -->\n" : "%% %s\n", maker_mark);
    return;
  }
  const auto big_endian = [](guint32 number) {
    number = GUINT32_TO_BE(number);
    return std::string(reinterpret_cast<const char*>(&number), sizeof number);
  };
  constexpr std::size_t last_chunk_size = 12;
  const std::string chunk = cv::format("tEXtComment%c%s", 0, maker_mark);
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  for (const std::string& part : {big_endian(chunk.size() - 4), chunk, big_endian(checksum)})
    bytes.insert(bytes.size() - last_chunk_size, part);
}

}  // namespace

void plot_paths(const Paths& paths, const std::filesystem::path& file) {
  require_replaceable(file, "a sheet or plot from this program", has_maker_mark);
  const cv::Size size =
      paths.frame * Plot::scale_for(paths.frame) + cv::Size2f(2 * margin, 2 * margin);
  const std::string extension = extension_of(file);
  std::string bytes;
  CairoSurface surface;
  if (extension == ".png") {
    surface.reset(cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height));
  } else if (extension == ".svg") {
    surface.reset(cairo_svg_surface_create_for_stream(append_to, &bytes, size.width, size.height));
  } else if (extension == ".pdf") {
    surface.reset(cairo_pdf_surface_create_for_stream(append_to, &bytes, size.width, size.height));
  } else {
    throw FileError(file, "the name must end in .png, .svg or .pdf");
  }
  Plot plot(surface.get(), paths.frame);
  plot.draw_grid();
  for (const auto& [name, path] : paths.by_name) plot.draw_path(name, path);
  if (extension == ".png") cairo_surface_write_to_png_stream(surface.get(), append_to, &bytes);
  cairo_surface_finish(surface.get());
  add_maker_mark(extension, bytes);
  write_file(file, bytes);
}

}  // namespace tangible
