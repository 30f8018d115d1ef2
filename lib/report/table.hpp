#pragma once

#include <map>

#include "report/report.hpp"

namespace tangible {

/// Quoted, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_text_cell(std::string text);

std::string csv_titles();
/// One for each hand and object.
std::string csv_rows(const Report& report);

/// MOTChallenge's text. It has no column for the kind, so hands and objects are numbered together.
class MotWriter {
 public:
  std::string rows(const Report& report);

 private:
  std::map<std::pair<bool, int>, std::size_t> numbers_;  ///< by whether it is a hand, and id
};

}  // namespace tangible
