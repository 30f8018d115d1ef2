#pragma once

#include <string>

#include "core/log.hpp"

namespace tangible::test {

/// Keeps the lines of a log for as long as it lives.
class LogRecord {
 public:
  explicit LogRecord(const Log& log)
      : domain_(log.domain),
        handler_(g_log_set_handler(
            domain_, G_LOG_LEVEL_MASK,
            [](const char*, GLogLevelFlags, const char* line, gpointer all) {
              static_cast<std::string*>(all)->append(line).push_back('\n');
            },
            &text)) {}
  LogRecord(const LogRecord&) = delete;
  LogRecord& operator=(const LogRecord&) = delete;
  ~LogRecord() { g_log_remove_handler(domain_, handler_); }

  std::string text;

 private:
  const char* domain_;
  guint handler_;
};

}  // namespace tangible::test
