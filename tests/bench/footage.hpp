#pragma once

#include <gst/check/gstharness.h>
#include <tangible/gst.h>

#include <ctime>
#include <memory>
#include <string>
#include <tangible/tracker.hpp>
#include <vector>

namespace tangible::bench {

struct Unref {
  void operator()(GstBuffer* buffer) const { gst_buffer_unref(buffer); }
  void operator()(GstHarness* harness) const { gst_harness_teardown(harness); }
};
using Buffer = std::unique_ptr<GstBuffer, Unref>;

inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// Frames in memory, which play forwards and backwards for ever at 30 a second.
struct Footage {
  /// All that a launch line gives.
  static Footage of(const std::string& description);

  /// `fields` are those of the new caps.
  [[nodiscard]] Footage converted(const std::string& fields) const;
  [[nodiscard]] GstBuffer* source_of(long number) const;
  /// With its time, and with no results.
  [[nodiscard]] Buffer frame(long number) const;

  std::string caps;
  std::vector<Buffer> frames;
};

/// The middle of a launch line, which runs on the caller's thread.
class Stages {
 public:
  Stages(const std::string& description, std::string caps);

  /// The last buffer that the frame brings out.
  Buffer pass(Buffer frame);
  void restart();
  [[nodiscard]] GstHarness& harness() const { return *harness_; }

 private:
  std::string caps_;
  std::unique_ptr<GstHarness, Unref> harness_;
};

inline Tracked results_on(GstBuffer* buffer) {
  return Tracked(tangible_buffer_get_results(buffer));
}

}  // namespace tangible::bench
