#include <fstream>

#include "core/csv.hpp"
#include "core/files.hpp"
#include "core/pending_file.hpp"
#include "report/table.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(a_label_stays_one_cell_of_text) {
  const auto read_back = [](const std::string& label) {
    write_file(scratch_folder() / "a.csv", "a,label,b\n1," + csv_text_cell(label) + ",2\n");
    std::string cells;
    read_csv(
        scratch_folder() / "a.csv", {.titles = {"label"}, .max_megabytes = 1},
        [&](const CsvRow& row) { cells += row.text("a") + row.text("label") + row.text("b"); });
    return cells;
  };
  for (const std::string label : {"", "a,b", "a;b", "\"é\"", "two\nlines"})
    ck_assert(read_back(label) == "1" + label + "2");
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)"})
    ck_assert(read_back(formula) == "1'" + formula + "2");
}

TEST(a_pending_file_replaces_the_earlier_one_only_when_committed) {
  const std::filesystem::path path = scratch_folder() / "results";
  write_file(path, "earlier");
  for (const bool commit : {false, true}) {
    {
      PendingFile file(path);
      std::ofstream(file.draft()) << "later";
      ck_assert(read_file(path, 1) == "earlier");
      if (commit) file.commit();
    }
    ck_assert(read_file(path, 1) == (commit ? "later" : "earlier"));
    ck_assert_int_eq(std::ranges::distance(std::filesystem::directory_iterator(scratch_folder())),
                     1);
  }
}

}  // namespace tangible::test
