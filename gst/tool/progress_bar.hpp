#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace tangible {

/// Shows a Progress on standard error: a bar on a terminal, and a line per finished step in a log.
class ProgressBar {
 public:
  void operator()(std::string_view step, double done);

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point step_began_ = Clock::now();
  int shown_percent_ = -1;
};

}  // namespace tangible
