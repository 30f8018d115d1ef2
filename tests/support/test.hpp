#pragma once

#include <check.h>
#undef fail  // a deprecated macro of Check's, which breaks the standard streams

#include <filesystem>
#include <functional>
#include <string>

namespace tangible::test {

/// Adds a test to the suite that is named after its file.
bool enrol(const TTest* test) noexcept;

/// An empty folder of the running test's own, removed with all the others at the end.
std::filesystem::path scratch_folder();

/// Ends the running test, which is then reported as skipped.
[[noreturn]] void skip(const std::string& reason);

/// A new file in the scratch folder.
std::filesystem::path file_with(const std::string& name, const std::string& bytes);

/// The folder of real data. Without it the test is skipped.
std::filesystem::path real_data();

/// The message of the exception that `work` throws, or "".
std::string failure_of(const std::function<void()>& work);

}  // namespace tangible::test

#define TEST(name)                                                         \
  static void name(int);                                                   \
  static const TTest name##_test{#name, name, __FILE__, __LINE__};         \
  static const bool name##_enrolled = tangible::test::enrol(&name##_test); \
  static void name(int /*iteration*/)

#define ASSERT_NEAR(value, wanted, tolerance) ck_assert_double_eq_tol(value, wanted, tolerance)

#define ASSERT_CONTAINS(text, part)                                                               \
  do {                                                                                            \
    const std::string& whole = (text);                                                            \
    const std::string& wanted = (part);                                                           \
    ck_assert_msg(whole.find(wanted) != std::string::npos, "'%s' is not in '%s'", wanted.c_str(), \
                  whole.c_str());                                                                 \
  } while (false)
