#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tangible {

enum class TextFormat { json_lines, csv, mot };

/// Turns trackjson's lines into a text format, a frame at a time.
class ResultsTable {
 public:
  explicit ResultsTable(TextFormat format) : format_(format) {}

  [[nodiscard]] std::string header() const;
  std::string rows(std::string_view json_line);

 private:
  TextFormat format_;
  /// MOT has no column for the kind, so hands and objects are numbered together.
  std::map<std::pair<std::string, int>, std::size_t> mot_ids_;
};

}  // namespace tangible
