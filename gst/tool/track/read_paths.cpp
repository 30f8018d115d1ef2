#include <glib.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/csv.hpp"
#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "tool/track/outputs.hpp"
#include "tool/track/paths.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_table_megabytes = 256;
constexpr std::size_t max_lines_megabytes = 4096;
constexpr std::size_t max_line_bytes = 1U << 20U;

struct PathPoint {
  double frame;
  cv::Size2f picture;  ///< empty if unknown
  std::string label;
  double id;
  Box box;
};

void add(const PathPoint& seen, Paths& paths) {
  constexpr int longest_gap = 5;  // frames
  constexpr double largest = 1e6;
  for (const double value : {seen.box.x, seen.box.y, seen.box.width, seen.box.height,
                             seen.picture.width, seen.picture.height}) {
    if (!(std::abs(value) < largest))
      throw std::invalid_argument("a size or place is out of range");
  }
  if (!(std::abs(seen.id) < INT_MAX && std::abs(seen.frame) < 1e15))
    throw std::invalid_argument("a frame or id is out of range");

  Point place = centre(seen.box);
  if (seen.picture.empty()) {
    paths.frame = {std::max(paths.frame.width, seen.box.br().x),
                   std::max(paths.frame.height, seen.box.br().y)};
  } else {
    if (paths.frame.empty()) paths.frame = seen.picture;
    place = {place.x * paths.frame.width / seen.picture.width,
             place.y * paths.frame.height / seen.picture.height};
  }
  const auto frame = static_cast<std::int64_t>(seen.frame);
  const auto id = static_cast<int>(seen.id);
  Paths::Path& path = paths.by_name[seen.label + " " + std::to_string(id)];
  if (path.stretches.empty() || std::abs(frame - path.last_frame) > longest_gap)
    path.stretches.emplace_back();
  path.stretches.back().push_back(place);
  path.id = std::abs(id);
  path.last_frame = frame;
}

/// Not the ordered kind of JSON, whose copies would overflow the stack on a deeply nested line.
void add_json_line(const nlohmann::json& line, Paths& paths) {
  const cv::Size2f picture(line.at("width"), line.at("height"));
  for (const char* list : {"hands", "objects"}) {
    if (!line.contains(list)) continue;
    for (const nlohmann::json& entry : line[list]) {
      const nlohmann::json& box = entry.at("box");
      add({line.at("frame"), picture, entry.value("label", "hand"), entry.at("id"),
           Box(box.at(0), box.at(1), box.at(2), box.at(3))},
          paths);
    }
  }
}

void add_row(const CsvRow& row, const PathPoint& seen, Paths& paths) {
  try {
    add(seen, paths);
  } catch (const std::invalid_argument& error) {
    row.refuse(error.what());
  }
}

Box box_in(const CsvRow& row) {
  return cv::Rect2d{row.number("left"), row.number("top"), row.number("width"),
                    row.number("height")};
}

void read_results_csv(const std::filesystem::path& file, Paths& paths) {
  read_csv(file, {.titles = {"frame", "id"}, .max_megabytes = max_table_megabytes},
           [&](const CsvRow& row) {
             add_row(row,
                     {row.number("frame"),
                      cv::Size2d{row.number("frame_width"), row.number("frame_height")},
                      row.text("label").empty() ? lower_case(row.text("kind")) : row.text("label"),
                      row.number("id"), box_in(row)},
                     paths);
           });
}

/// MOTChallenge counts pixels from 1.
void read_mot(const std::filesystem::path& file, Paths& paths) {
  read_csv(file,
           {{"frame", "id", "left", "top", "width", "height"},
            CsvLayout::Header::absent,
            max_table_megabytes},
           [&](const CsvRow& row) {
             add_row(
                 row,
                 {row.number("frame"), {}, "track", row.number("id"), box_in(row) - Point(1, 1)},
                 paths);
           });
}

void read_json_lines(const std::filesystem::path& file, Paths& paths) {
  require_file(file, max_lines_megabytes);
  std::ifstream stream(file);
  if (!stream) throw FileError(file, g_strerror(errno));
  std::string text(max_line_bytes, '\0');
  std::size_t line = 1;
  try {
    for (; stream.getline(text.data(), std::ssize(text)); ++line) {
      const std::string_view content = text.c_str();
      if (content.find_first_not_of(" \t\r") != std::string_view::npos)
        add_json_line(nlohmann::json::parse(content), paths);
    }
    if (!stream.eof()) throw std::invalid_argument("longer than the limit of 1 MB");
  } catch (const std::exception& error) {
    throw FileError(file, "line " + std::to_string(line) + " holds no results: " + error.what());
  }
}

}  // namespace

Paths Paths::read(const std::filesystem::path& file) {
  const std::optional<TextFormat> format = text_format_of(file);
  if (!format) throw FileError(file, "is a video: give what 'tangible track' wrote for it");
  Paths paths;
  if (format == TextFormat::json_lines) read_json_lines(file, paths);
  if (format == TextFormat::csv) read_results_csv(file, paths);
  if (format == TextFormat::mot) read_mot(file, paths);
  if (paths.by_name.empty() || paths.frame.empty())
    throw FileError(file, "holds no hands or objects to draw");
  return paths;
}

}  // namespace tangible
