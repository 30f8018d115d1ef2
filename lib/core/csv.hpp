#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tangible {

/// One row of a table. Its questions throw a FileError that names the file, the line and the cause.
class CsvRow {
 public:
  using Fields = std::vector<std::string>;
  using Columns = std::multimap<std::string, std::size_t>;  ///< by title, in lower case

  CsvRow(const std::filesystem::path& file, std::size_t line, const Columns& columns,
         const Fields& fields)
      : file_(&file), line_(line), columns_(&columns), fields_(&fields) {}

  [[nodiscard]] bool has(const std::string& title) const { return columns_->contains(title); }
  [[nodiscard]] const std::string& text(const std::string& title) const;
  [[nodiscard]] double number(const std::string& title) const;
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  const std::filesystem::path* file_;
  std::size_t line_;
  const Columns* columns_;
  const Fields* fields_;
};

struct CsvLayout {
  enum class Header {
    sought,  ///< the first row that has all the titles, in any order and letter case
    absent,  ///< the titles are those of the first columns, and rows begin with a number
  };
  std::vector<std::string> titles;
  Header header = Header::sought;
  std::size_t max_megabytes;
};

/// Visits the rows of a UTF-8 table, whose separator is a comma, semicolon, tab or bar. Leaves out
/// what stands above the table, empty rows and repeated headers. Throws FileError.
void read_csv(const std::filesystem::path& file, const CsvLayout& layout,
              const std::function<void(const CsvRow&)>& visit);

}  // namespace tangible
