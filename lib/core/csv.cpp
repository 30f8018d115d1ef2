#include "core/csv.hpp"

#include <csv.h>

namespace tangible {

std::vector<CsvRecord> parse_csv(std::string_view text, char separator) {
  using Records = std::vector<CsvRecord>;
  Records records(1);
  const auto on_field = [](void* field, std::size_t size, void* target) {
    static_cast<Records*>(target)->back().emplace_back(
        size > 0 ? static_cast<const char*>(field) : "", size);
  };
  const auto on_record = [](int, void* target) { static_cast<Records*>(target)->emplace_back(); };
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, text.data(), text.size(), on_field, on_record, &records);
  csv_fini(&parser, on_field, on_record, &records);
  csv_free(&parser);
  records.pop_back();
  return records;
}

std::string csv_text_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  std::string cell(2 * text.size() + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), text.data(), text.size()));
  return cell;
}

}  // namespace tangible
