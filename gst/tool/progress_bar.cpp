#include "tool/progress_bar.hpp"

#include <unistd.h>

#include <iomanip>
#include <iostream>

namespace tangible {

void ProgressBar::operator()(std::string_view step, double done) {
  constexpr int bar_width = 25;
  const int percent = static_cast<int>(100 * done);
  const bool finished = percent >= 100;
  const bool terminal = isatty(STDERR_FILENO) == 1;
  if (percent == shown_percent_ || (!terminal && !finished)) return;

  const int filled = percent * bar_width / 100;
  const auto seconds = std::chrono::round<std::chrono::seconds>(Clock::now() - step_began_).count();
  std::cerr << (terminal ? "\r" : "") << std::left << std::setw(36) << step << " ["
            << std::string(filled, '#') << std::string(bar_width - filled, ' ') << "] "
            << std::right << std::setw(3) << percent << "% " << std::setw(4) << seconds << " s"
            << (finished ? "\n" : "");
  shown_percent_ = finished ? -1 : percent;
  if (finished) step_began_ = Clock::now();
}

}  // namespace tangible
