#include "core/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "core/file_error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace tangible {
namespace {

using Fields = CsvRow::Fields;

constexpr std::size_t max_fields = 16384;
constexpr std::size_t max_lines_above = 100;

/// Hands out a text's records one by one, so that memory does not grow with their number.
class Records {
 public:
  Records(std::string_view text, char separator) : rest_(text) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, separator);
  }
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records() { csv_free(&parser_); }

  /// Moves to the next record that is not empty. Returns false at the end.
  bool next() {
    const auto on_field = [](void* field, std::size_t size, void* self) {
      Fields& fields = static_cast<Records*>(self)->fields;
      if (fields.size() < max_fields)
        fields.push_back(trimmed({size > 0 ? static_cast<const char*>(field) : "", size}));
    };
    const auto on_record = [](int, void* self) {
      auto& records = *static_cast<Records*>(self);
      records.width = records.fields.size();
      while (!records.fields.empty() && records.fields.back().empty()) records.fields.pop_back();
      records.whole_ = !records.fields.empty();
    };
    fields.clear();
    for (whole_ = false; !whole_ && !rest_.empty(); ++line) {
      std::size_t length = std::min(rest_.find_first_of("\r\n"), rest_.size() - 1) + 1;
      if (rest_.substr(length - 1).starts_with("\r\n")) ++length;
      csv_parse(&parser_, rest_.data(), length, on_field, on_record, this);
      rest_.remove_prefix(length);
      if (rest_.empty()) csv_fini(&parser_, on_field, on_record, this);
    }
    return whole_;
  }

  Fields fields;          ///< without the empty ones at the end
  std::size_t width = 0;  ///< with them
  std::size_t line = 0;

 private:
  csv_parser parser_{};
  std::string_view rest_;
  bool whole_ = false;
};

CsvRow::Columns columns_of(const Fields& titles) {
  CsvRow::Columns columns;
  for (const std::string& title : titles) columns.emplace(lower_case(title), columns.size());
  return columns;
}

bool begins_table(const Fields& fields, const CsvLayout& layout) {
  if (layout.header == CsvLayout::Header::absent)
    return fields.size() >= layout.titles.size() && parse_number(fields[0]) &&
           parse_number(fields[1]);
  const CsvRow::Columns columns = columns_of(fields);
  return std::ranges::all_of(layout.titles,
                             [&](const std::string& title) { return columns.contains(title); });
}

/// Null if the table has another separator.
std::unique_ptr<Records> find_table(std::string_view text, char separator,
                                    const CsvLayout& layout) {
  auto records = std::make_unique<Records>(text, separator);
  while (records->next() && records->line <= max_lines_above) {
    if (begins_table(records->fields, layout)) return records;
  }
  return nullptr;
}

}  // namespace

const std::string& CsvRow::text(const std::string& title) const {
  static const std::string empty;
  const std::size_t count = columns_->count(title);
  if (count != 1)
    throw FileError(*file_, (count == 0 ? "has no column '" : "has two columns '") + title + "'");
  const std::size_t column = columns_->find(title)->second;
  return column < fields_->size() ? (*fields_)[column] : empty;
}

double CsvRow::number(const std::string& title) const {
  constexpr std::size_t quoted_bytes = 40;
  const std::optional<double> value = parse_number(text(title));
  if (!value)
    refuse("'" + title + "' is '" + text(title).substr(0, quoted_bytes) + "', not a number");
  return *value;
}

void CsvRow::refuse(const std::string& cause) const {
  throw FileError(*file_, "line " + std::to_string(line_) + ": " + cause);
}

void read_csv(const std::filesystem::path& file, const CsvLayout& layout,
              const std::function<void(const CsvRow&)>& visit) {
  const std::string text = read_text(file, layout.max_megabytes);
  const bool titled = layout.header == CsvLayout::Header::sought;
  for (const char separator : {';', '\t', '|', ','}) {
    const std::unique_ptr<Records> records = find_table(text, separator, layout);
    if (!records) continue;
    const Fields header = titled ? records->fields : layout.titles;
    const CsvRow::Columns columns = columns_of(header);
    const std::size_t width = records->width;
    for (bool more = true; more; more = records->next()) {
      if (records->fields == header) continue;
      const CsvRow row(file, records->line, columns, records->fields);
      if (titled && records->fields.size() > width) row.refuse("has more fields than the header");
      visit(row);
    }
    return;
  }
  std::string titles;
  for (const std::string& title : layout.titles) titles += (titles.empty() ? "" : ", ") + title;
  throw FileError(file, (titled ? "has no header with the columns " : "has no row of ") + titles);
}

}  // namespace tangible
