#pragma once

#include <gst/gst.h>

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "tool/track/outputs.hpp"
#include "tool/video_source.hpp"

namespace tangible {

struct TrackSettings {
  using Options = std::map<std::string, std::string>;

  /// Empty if it was not given.
  [[nodiscard]] std::string text(const std::string& option) const {
    return options.contains(option) ? options.at(option) : "";
  }

  bool hands = false;
  Options options;  ///< those of the trackers that differ from their defaults, as in a launch line
  CameraMode mode;
  bool show = false;
  bool quiet = false;
  int max_frames = 0;  ///< 0 for all
  TextFormat printed_format = TextFormat::json_lines;
};

/// Tracks one input into its outputs. They appear only if it succeeds. What was tracked of a
/// damaged video is kept under other names.
class TrackJob {
 public:
  /// Starts the work. Throws if it cannot.
  TrackJob(std::string input, const std::vector<std::filesystem::path>& outputs,
           const TrackSettings& settings);

  /// Waits up to `patience` for news, and says whether the job has ended. Throws if it failed.
  bool advance(GstClockTime patience);
  /// From 0 to 1, and 0 if the input's length is unknown.
  [[nodiscard]] double share_done() const;
  /// Ends an endless input as if it had run out. Returns false for one that has an end.
  bool stop_if_endless();

 private:
  struct Stopper {
    void operator()(GstElement* pipeline) const;
  };

  /// Adds `element` after `previous`, if there is one, and returns it.
  GstElement* append(GstElement* previous, GstElement* element);
  /// Lets the steps overlap, and keeps a sink that waits for the start from blocking the others.
  GstElement* append_queue(GstElement* previous);
  GstElement* append_trackers(GstElement* previous, const TrackSettings& settings, bool stills);
  void append_video_outputs(GstElement* split, bool show);
  void count_frames(GstElement* element);
  [[nodiscard]] bool is_from_video(GstMessage* message) const;
  [[nodiscard]] bool is_from_window(GstMessage* message) const;
  [[noreturn]] void fail(GstMessage* error) const;
  /// Returns whether the job has ended.
  bool handle_error(GstMessage* error);
  void commit();

  std::string input_;
  bool quiet_;
  int max_frames_;
  bool live_ = false;
  std::list<TextOutput> texts_;
  std::list<PendingFile> videos_;
  std::optional<VideoSource> video_;  ///< unless the input is photos
  std::atomic<long> frames_ = 0;
  bool draining_ = false;  ///< the source has failed, and the outputs are being finished
  GstElement* source_ = nullptr;
  GstElement* window_ = nullptr;
  std::unique_ptr<GstElement, Stopper> pipeline_;  ///< last, so that it stops before the rest goes
};

}  // namespace tangible
