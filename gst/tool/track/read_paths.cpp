#include <glib.h>

#include <fstream>

#include "core/csv.hpp"
#include "core/file_error.hpp"
#include "core/files.hpp"
#include "output/results_json.hpp"
#include "tool/track/outputs.hpp"
#include "tool/track/paths.hpp"

namespace tangible {
namespace {

constexpr std::size_t max_table_megabytes = 256;
constexpr std::size_t max_lines_megabytes = 4096;
constexpr std::size_t max_line_bytes = 1U << 20U;

struct Sighting {
  double frame;
  cv::Size2f picture;  ///< empty if unknown
  std::string label;
  double id;
  Box box;
};

void add(const Sighting& seen, Paths& paths) {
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

void add_json_line(const Json& line, Paths& paths) {
  const cv::Size2f picture(line.at("width"), line.at("height"));
  for (const char* list : {"hands", "objects"}) {
    for (const Json& entry : list_in(line, list)) {
      const Json& box = entry.at("box");
      add({line.at("frame"), picture, entry.value("label", "hand"), entry.at("id"),
           Box(box.at(0), box.at(1), box.at(2), box.at(3))},
          paths);
    }
  }
}

float number_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');  // as a spreadsheet may save it
  char* end = nullptr;
  const double value = g_ascii_strtod(cell.c_str(), &end);
  if (cell.empty() || *end != '\0')
    throw std::invalid_argument("'" + cell.substr(0, 40) + "' is not a number");
  return static_cast<float>(value);
}

void add_csv_row(const CsvRecord& titles, const CsvRecord& row, Paths& paths) {
  const auto cell = [&](const std::string& title) -> const std::string& {
    const std::size_t column = std::ranges::find(titles, title) - titles.begin();
    if (column >= std::min(titles.size(), row.size()))
      throw std::invalid_argument("there is no '" + title + "'");
    return row[column];
  };
  const auto number = [&](const char* title) { return number_in(cell(title)); };
  add({number("frame"),
       {number("frame_width"), number("frame_height")},
       cell("label").empty() ? cell("kind") : cell("label"),
       number("id"),
       {number("left"), number("top"), number("width"), number("height")}},
      paths);
}

void add_mot_row(const CsvRecord& row, Paths& paths) {
  if (row.size() < 6) throw std::invalid_argument("MOT text has at least 6 columns");
  add({number_in(row[0]),
       {},
       "track",
       number_in(row[1]),
       {number_in(row[2]) - 1, number_in(row[3]) - 1, number_in(row[4]), number_in(row[5])}},
      paths);
}

/// `line` counts up, so that the caller can say where a fault is.
void read_json_lines(const std::filesystem::path& file, std::size_t& line, Paths& paths) {
  require_file(file, max_lines_megabytes);
  std::ifstream stream(file);
  if (!stream) throw FileError(file, g_strerror(errno));
  std::string text(max_line_bytes, '\0');
  for (; stream.getline(text.data(), std::ssize(text)); ++line) {
    const std::string_view content = text.c_str();
    if (content.find_first_not_of(" \t\r") != std::string_view::npos)
      add_json_line(Json::parse(content), paths);
  }
  if (!stream.eof()) throw std::invalid_argument("longer than the limit of 1 MB");
}

void read_table(const std::filesystem::path& file, TextFormat format, std::size_t& line,
                Paths& paths) {
  const std::string text = read_text(file, max_table_megabytes);
  const std::size_t separator = text.find_first_of(",;\t");
  const std::vector<CsvRecord> rows =
      parse_csv(text, separator < text.size() ? text[separator] : ',');
  for (; line <= rows.size(); ++line) {
    if (std::ranges::all_of(rows[line - 1], &std::string::empty)) continue;
    if (format == TextFormat::mot) {
      add_mot_row(rows[line - 1], paths);
    } else if (line > 1) {
      add_csv_row(rows[0], rows[line - 1], paths);
    }
  }
}

}  // namespace

Paths Paths::read(const std::filesystem::path& file) {
  const std::optional<TextFormat> format = text_format_of(file);
  if (!format) throw FileError(file, "is a video: give what 'tangible track' wrote for it");
  Paths paths;
  std::size_t line = 1;
  try {
    if (format == TextFormat::json_lines) {
      read_json_lines(file, line, paths);
    } else {
      read_table(file, *format, line, paths);
    }
  } catch (const FileError&) {
    throw;
  } catch (const std::exception& error) {
    throw FileError(file, "line " + std::to_string(line) + " holds no results: " + error.what());
  }
  if (paths.by_name.empty() || paths.frame.empty())
    throw FileError(file, "holds no hands or objects to draw");
  return paths;
}

}  // namespace tangible
