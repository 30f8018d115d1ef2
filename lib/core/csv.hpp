#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tangible {

using CsvRecord = std::vector<std::string>;

/// Blank lines make no record.
std::vector<CsvRecord> parse_csv(std::string_view text, char separator);

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_text_cell(std::string text);

}  // namespace tangible
