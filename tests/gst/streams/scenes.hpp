#pragma once

#include <functional>

#include "support/pipeline.hpp"
#include "support/tracks.hpp"

namespace tangible::test {

/// A tracker, and the generated scene that suits it.
struct TrackerKind {
  /// The launch line's part for the stages, with `between` before stage number `position`.
  [[nodiscard]] std::string chain(std::size_t position = 0,
                                  const std::string& between = "identity") const;

  const char* list;  ///< in the JSON
  const char* pattern;
  cv::Size size;
  std::vector<std::string> stages;
};

/// The classic hand engine, the object tracker and, if its networks are there, the neural engine.
const std::vector<TrackerKind>& tracker_kinds();

/// A scene that was rendered once into a file.
struct Recording {
  Recording(const TrackerKind& kind, int frames, int rate = 30, int seed = 0);

  std::string source;  ///< the start of a launch line
  Tracks truth;
};

/// All boxes are in shares of the frame, so that runs at different sizes compare.
struct Outcome {
  std::string failure;
  std::vector<std::string> warnings;
  Tracks tracks;
  std::size_t frames_with_results = 0;
};

/// Appends trackjson to the launch line and runs it. `prepare` may watch it, and `when_paused`
/// seek.
Outcome outcome_of(const TrackerKind& kind, const std::string& description,
                   const std::function<void(Pipeline&)>& prepare = {},
                   const std::function<void(GstElement*)>& when_paused = {});

/// Their agreement over frames `first` to `end`, or to the last.
double agreement_from(const Tracks& found, const Tracks& truth, std::size_t first,
                      std::size_t end = 0);

/// Fails unless the run ended well and agrees with the truth, once the tracker has had time to
/// start.
void assert_right(const Outcome& outcome, const Tracks& truth, const std::string& context,
                  double least = 0.85);

}  // namespace tangible::test
