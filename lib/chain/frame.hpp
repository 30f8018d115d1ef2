#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/recycler.hpp"
#include "core/results.hpp"
#include "image/scene_clock.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// A fault in how stages are put together or set. The message says how to mend it.
class PipelineError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

class MissingInput : public PipelineError {
 public:
  explicit MissingInput(const std::string& stage)
      : PipelineError("no results from " + stage + " arrive: add " + stage +
                      " before this element.") {}
};

/// What the first stage to see a stream keeps for all: its clock, its feedback and its images.
class StreamOrigin {
 public:
  /// Gives a frame that has no results yet its Analysis and Feedback. Times are in seconds.
  void adopt(const FrameView& pixels, std::optional<double> timestamp, double usual_step,
             Results& results);
  std::shared_ptr<WorkingImage> read(const FrameView& pixels, cv::Size size);
  void reset() { clock_.reset(); }

 private:
  SceneClock clock_;
  int scene_ = 0;
  std::shared_ptr<Feedback> feedback_;
  FrameReader reader_;
  Recycler<WorkingImage> images_;
};

/// A box that someone else's detector put on the frame, in analysis coordinates.
struct Region {
  Box box;
  std::string type;  ///< such as "hand" or "face"
  float confidence;  ///< 1 if the detector gave none
};

/// A frame as a stage sees it, whether it is a GStreamer buffer or a caller's image.
class Frame {
 public:
  Frame(Results& results, StreamOrigin& origin) : results_(&results), origin_(&origin) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  virtual ~Frame() = default;

  virtual const FrameView& pixels() = 0;
  [[nodiscard]] virtual std::vector<Region> foreign_regions() const { return {}; }
  /// As far as that is known.
  [[nodiscard]] virtual bool is_mirrored() const { return false; }

  /// Read from the pixels by the first stage that asks.
  const WorkingImage& image();
  [[nodiscard]] Results& results() const { return *results_; }
  [[nodiscard]] const Analysis& analysis() const { return *results_->find<Analysis>(); }
  [[nodiscard]] const Feedback& feedback() const { return *results_->find<Feedback>(); }

  /// `stage` is the one that should have come before.
  template <class Result>
  const Result& require(const char* stage) const {
    if (const auto* result = results_->find<Result>()) return *result;
    throw MissingInput(stage);
  }

  /// What the owner of the tracks last posted. Null if that is missing, or too old to carry forward
  /// to this frame, as behind a queue.
  template <class Answer>
  [[nodiscard]] std::shared_ptr<const Answer> fresh_feedback() const {
    constexpr double most_lateness = 0.05;
    const auto answer = feedback().latest<Answer>();
    return answer && analysis().time - analysis().step - answer->time < most_lateness ? answer
                                                                                      : nullptr;
  }

 private:
  Results* results_;
  StreamOrigin* origin_;
};

}  // namespace tangible
