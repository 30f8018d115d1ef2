#include "support/test.hpp"

#include <glib.h>

#include <iostream>
#include <map>
#include <vector>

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
  srunner_run_all(runner, CK_ENV);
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

fs::path real_data() {
  if (fs::path folder = fs::path(TANGIBLE_SOURCE_DIR) / ".." / "shared" / "data";
      fs::exists(folder))
    return folder;
  std::cout << "Skipped a test of " << tcase_name() << ": there is no real data in ../shared"
            << std::endl;
  return {};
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
