#include <fstream>

#include "core/csv.hpp"
#include "core/files.hpp"
#include "core/pending_file.hpp"
#include "support/test.hpp"

namespace tangible::test {

TEST(a_label_stays_one_cell_of_text) {
  for (const std::string label : {"", "a,b", "\"é\"", "two\nlines", " padded "})
    ck_assert(parse_csv("1," + csv_text_cell(label) + ",2\n", ',') ==
              std::vector<CsvRecord>({{"1", label, "2"}}));
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)"})
    ck_assert(parse_csv(csv_text_cell(formula), ',').at(0).at(0) == "'" + formula);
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
