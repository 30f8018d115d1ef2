#include "tool/track/track_batch.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <functional>
#include <iostream>
#include <set>
#include <utility>

#include "core/file_error.hpp"
#include "tool/launch.hpp"
#include "tool/progress_bar.hpp"

namespace tangible {
namespace {

namespace fs = std::filesystem;
using Outputs = std::vector<fs::path>;

volatile std::sig_atomic_t interrupted = 0;

void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int) { interrupted = 1; });
  std::signal(SIGPIPE, SIG_IGN);  // a failed write then cleans up
}

fs::path output_for(const std::string& input, std::string pattern, const std::string& format) {
  constexpr std::string_view mark = "{name}";
  const std::string name = fs::path(input.substr(0, input.find_last_not_of('/') + 1)).stem();
  if (pattern.ends_with('/') || fs::is_directory(pattern))
    return fs::path(pattern) / (name + "." + format);
  if (const auto place = pattern.find(mark); place != std::string::npos)
    pattern.replace(place, mark.size(), name);
  return pattern;
}

/// The same for every name of one file.
fs::path place_of(const fs::path& path) {
  std::error_code failure;  // as for a pipe
  const fs::path place = fs::weakly_canonical(fs::absolute(path, failure), failure);
  return failure ? path : place;
}

/// Each input's outputs. Refuses, before any work, those that cannot be written or would clash.
std::vector<Outputs> plan_outputs(const TrackBatch& batch) {
  std::set<fs::path> read;
  for (const std::string& input : batch.inputs) read.insert(place_of(VideoSource::path_of(input)));
  std::set<fs::path> written;
  std::vector<Outputs> plan;
  for (const std::string& input : batch.inputs) {
    Outputs& paths = plan.emplace_back();
    for (const std::string& pattern : batch.outputs) {
      const fs::path& path = paths.emplace_back(output_for(input, pattern, batch.format));
      const fs::path place = place_of(path);
      if (read.contains(place)) throw FileError(path, "is an input, and would be overwritten");
      if (!written.insert(place).second) {
        throw FileError(path == standard_output ? "standard output" : path,
                        "would be written twice. For inputs with different names, give -o a folder "
                        "or a name with {name} in it");
      }
      if (path == standard_output) continue;
      text_format_of(path);
      if (pattern.ends_with('/')) fs::create_directories(pattern);
      require_output_place(path);
    }
  }
  return plan;
}

/// Keeps some jobs running until all have ended.
class Runner {
 public:
  explicit Runner(const TrackBatch& batch) : batch_(&batch), plan_(plan_outputs(batch)) {}

  [[nodiscard]] bool is_done() const { return started_ == plan_.size() && running_.empty(); }
  [[nodiscard]] std::size_t failures() const { return failures_; }

  void advance() {
    while (started_ < plan_.size() && running_.size() < batch_->jobs) {
      attempt([&] {
        running_.emplace_back(batch_->inputs[started_], plan_[started_], batch_->settings);
      });
      ++started_;
    }
    const GstClockTime patience = 50 * GST_MSECOND / std::max<std::size_t>(running_.size(), 1);
    running_.remove_if([&](TrackJob& job) {
      bool ended = true;
      attempt([&] { ended = job.advance(patience); });
      return ended;
    });
  }

  /// Cameras' outputs are finished. A file's would be cut short, so they are discarded.
  void interrupt() {
    failures_ += plan_.size() - std::exchange(started_, plan_.size());
    failures_ +=
        running_.remove_if([&](TrackJob& job) { return stopping_ || !job.stop_if_endless(); });
    stopping_ = true;
  }

  [[nodiscard]] double share_done() const {
    auto done = static_cast<double>(started_ - running_.size());
    for (const TrackJob& job : running_) done += std::min(job.share_done(), 0.99);
    return done / plan_.size();
  }

 private:
  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      if (plan_.size() == 1) throw;
      std::cerr << "tangible: " << error.what() << '\n';
      ++failures_;
    }
  }

  const TrackBatch* batch_;
  std::vector<Outputs> plan_;
  std::list<TrackJob> running_;
  std::size_t started_ = 0;
  std::size_t failures_ = 0;
  bool stopping_ = false;
};

}  // namespace

void TrackBatch::run() const {
  if (settings.show && g_getenv("DISPLAY") == nullptr && g_getenv("WAYLAND_DISPLAY") == nullptr)
    throw std::runtime_error("there is no display for --show: write a video with -o instead");
  Runner runner(*this);
  load_own_plugin();
  catch_interruptions();
  const bool printing =
      std::ranges::count(outputs, standard_output) > 0 && isatty(STDOUT_FILENO) == 1;
  const std::string step =
      inputs.size() == 1 ? "Tracking" : "Tracking " + std::to_string(inputs.size()) + " videos";
  ProgressBar bar;
  while (!runner.is_done()) {
    if (std::exchange(interrupted, 0) != 0) runner.interrupt();
    runner.advance();
    if (!settings.quiet && !printing && !(runner.is_done() && runner.failures() > 0))
      bar(step, runner.share_done());
  }
  if (runner.failures() > 0) {
    throw std::runtime_error(std::to_string(runner.failures()) + " of " +
                             std::to_string(inputs.size()) + " inputs were not tracked to the end");
  }
}

}  // namespace tangible
