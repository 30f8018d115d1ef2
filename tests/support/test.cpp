#include "support/test.hpp"

#include <glib.h>

#include <fstream>
#include <iostream>
#include <map>
#include <vector>

#include "core/files.hpp"

namespace tangible::test {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::vector<const TTest*>>& tests_by_suite() {
  static std::map<std::string, std::vector<const TTest*>> tests;
  return tests;
}

fs::path& scratch_root() {
  static fs::path root;
  return root;
}

fs::path skip_note_of(const std::string& test) { return scratch_root() / (test + ".skipped"); }

/// Check knows of no skipping, so that is added to its TAP lines, which end in ":test: Passed".
void print_report(const fs::path& tap) {
  std::ifstream lines(tap);
  for (std::string line; std::getline(lines, line); std::cout << line << '\n') {
    if (!line.starts_with("ok ")) continue;
    line.erase(line.rfind(':'));
    if (const fs::path note = skip_note_of(line.substr(line.rfind(':') + 1)); fs::exists(note))
      line += " # SKIP " + read_file(note, 1);
  }
}

int run_all() {
  constexpr double hang_seconds = 180;
  g_autofree char* root = g_dir_make_tmp("tangible-test-XXXXXX", nullptr);
  scratch_root() = root;
  SRunner* runner = srunner_create(nullptr);
  for (const auto& [name, tests] : tests_by_suite()) {
    Suite* suite = suite_create(name.c_str());
    TCase* all = tcase_create(name.c_str());
    tcase_set_timeout(all, hang_seconds);
    for (const TTest* test : tests) tcase_add_test(all, test);
    suite_add_tcase(suite, all);
    srunner_add_suite(runner, suite);
  }
  const fs::path tap = scratch_root() / "report";
  srunner_set_tap(runner, tap.c_str());
  srunner_run_all(runner, CK_SILENT);
  print_report(tap);
  const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  fs::remove_all(scratch_root());
  return passed ? 0 : 1;
}

}  // namespace

bool enrol(const TTest* test) noexcept {
  tests_by_suite()[fs::path(test->file).stem()].push_back(test);
  return true;
}

fs::path scratch_folder() {
  fs::path folder = scratch_root() / tcase_name() / std::to_string(getpid());
  fs::create_directories(folder);
  return folder;
}

fs::path file_with(const std::string& name, const std::string& bytes) {
  fs::path path = scratch_folder() / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

void skip(const std::string& reason) {
  write_file(skip_note_of(tcase_name()), reason);
  std::_Exit(0);
}

fs::path real_data() {
  fs::path folder = fs::path(TANGIBLE_SOURCE_DIR) / ".." / "shared" / "data";
  if (!fs::exists(folder)) skip("there is no real data in ../shared");
  return folder;
}

std::string failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace tangible::test

int main() { return tangible::test::run_all(); }
