#include "objects/train/views_table.hpp"

#include <glib.h>

#include <map>

#include "core/csv.hpp"
#include "core/file_error.hpp"
#include "core/files.hpp"
#include "objects/recognise/recogniser.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;
using Columns = std::map<std::string, std::size_t>;

Columns columns_of(const CsvRecord& header) {
  Columns columns;
  for (std::size_t index = 0; index < header.size(); ++index) {
    g_autofree char* name = g_ascii_strdown(header[index].c_str(), -1);
    // A repeated name is ambiguous; it is refused if the column is needed.
    if (!columns.emplace(g_strstrip(name), index).second) columns[name] = SIZE_MAX;
  }
  return columns;
}

class RowReader {
 public:
  RowReader(const fs::path& path, const Columns& columns, const CsvRecord& record,
            std::size_t number)
      : path_(&path), columns_(&columns), record_(&record), number_(number) {}

  [[nodiscard]] ViewsTable::Row read(bool whole_frame) const {
    std::string file = text("file");
    std::ranges::replace(file, '\\', '/');
    ViewsTable::Row row{path_->parent_path() / file, text("label"), {}, {}, Vector3::Zero()};
    const Eigen::Vector4f quaternion{number("qx"), number("qy"), number("qz"), number("qw")};
    if (std::abs(quaternion.norm() - 1) > 0.05F) refuse("qx, qy, qz, qw are not a unit quaternion");
    row.rotation = Eigen::Quaternionf(quaternion.normalized()).toRotationMatrix();
    if (!whole_frame) return row;
    row.box = {number("x"), number("y"), number("w"), number("h")};
    row.translation = {number("tx"), number("ty"), number("tz")};
    if (std::min(row.box.width, row.box.height) < 2) refuse("the box is empty; it is in pixels");
    if (row.translation.z() < 0.01F || row.translation.z() > 20)
      refuse("tz is not a distance in metres");
    return row;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw FileError(*path_, "view " + std::to_string(number_) + ": " + cause);
  }

  [[nodiscard]] std::string text(const std::string& name) const {
    const auto column = columns_->find(name);
    if (column == columns_->end()) throw FileError(*path_, "has no column '" + name + "'");
    if (column->second == SIZE_MAX) throw FileError(*path_, "has two columns '" + name + "'");
    if (column->second >= record_->size()) refuse("'" + name + "' is missing");
    g_autofree char* field = g_strdup((*record_)[column->second].c_str());
    if (*g_strstrip(field) == '\0') refuse("'" + name + "' is empty");
    return field;
  }

  [[nodiscard]] float number(const std::string& name) const {
    std::string field = text(name);
    std::ranges::replace(field, ',', '.');
    char* end = nullptr;
    const double value = g_ascii_strtod(field.c_str(), &end);
    if (*end != '\0' || !(std::abs(value) < 1e6))
      refuse("'" + name + "' is '" + text(name) + "', not a number");
    return static_cast<float>(value);
  }

  const fs::path* path_;
  const Columns* columns_;
  const CsvRecord* record_;
  std::size_t number_;
};

}  // namespace

ViewsTable ViewsTable::read(const fs::path& path) {
  const std::string text = read_text(path, 32);
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<CsvRecord> records = parse_csv(text, separator);
    const auto header = std::ranges::find_if(records, [](const CsvRecord& record) {
      const Columns columns = columns_of(record);
      return columns.contains("file") && columns.contains("label");
    });
    if (header == records.end()) continue;

    const Columns columns = columns_of(*header);
    ViewsTable table;
    if (columns.contains("tz") || columns.contains("w"))
      table.camera = Camera::load(path.parent_path() / "camera.json");
    for (auto record = header + 1; record != records.end(); ++record) {
      if (std::ranges::all_of(*record, &std::string::empty) || *record == *header) continue;
      if (table.rows.size() == max_rows)
        throw FileError(path, "has more than " + std::to_string(max_rows) + " views");
      if (std::any_of(record->begin() + std::min(std::ssize(*record), std::ssize(*header)),
                      record->end(), [](const std::string& field) { return !field.empty(); })) {
        throw FileError(path, "view " + std::to_string(table.rows.size() + 1) +
                                  " has more fields than the header");
      }
      table.rows.push_back(
          RowReader(path, columns, *record, table.rows.size() + 1).read(table.camera.has_value()));
    }
    if (table.rows.empty()) throw FileError(path, "lists no views");
    return table;
  }
  throw FileError(path, "has no header with the columns file, label, qx, qy, qz, qw");
}

Box ViewsTable::box_in(const Row& row, cv::Size photo) const {
  if (camera) return Rescale(camera->size, photo)(row.box);
  return box_around(centre(bounds_of(photo)), cv::Size2f(photo) / Recogniser::context);
}

}  // namespace tangible
