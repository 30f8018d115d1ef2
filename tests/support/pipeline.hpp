#pragma once

#include <gst/gst.h>

#include <functional>
#include <list>
#include <string>
#include <vector>

namespace tangible::test {

/// A launch line, with the project's elements linked in.
class Pipeline {
 public:
  explicit Pipeline(const std::string& description);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// Calls `visit` with each buffer that passes a pad of the named element.
  void watch(const char* element, const char* pad, std::function<void(GstBuffer*)> visit);
  /// Calls `visit` during run() with each message on the bus.
  void listen(std::function<void(GstMessage*)> visit) { listener_ = std::move(visit); }
  /// Owned by the pipeline.
  GstElement* element(const char* name);

  /// Plays to the end, and returns the first error's text or "". `when_paused` may seek.
  std::string run(const std::function<void(GstElement*)>& when_paused = {});
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  GstElement* pipeline_;
  std::list<std::function<void(GstBuffer*)>> visitors_;
  std::function<void(GstMessage*)> listener_;
  std::vector<std::string> warnings_;
};

std::string bytes_of(GstBuffer* buffer);

/// The buffers that leave a launch line, as bytes. Throws if it fails.
std::vector<std::string> output_of(const std::string& description);

}  // namespace tangible::test
