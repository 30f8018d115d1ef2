#pragma once

#include <gst/video/video.h>

#include <optional>
#include <string>
#include <vector>

#include "common/element.hpp"
#include "common/results_meta.hpp"
#include "common/stage_order.hpp"
#include "common/video_pixels.hpp"
#include "core/recycler.hpp"
#include "geometry/box.hpp"
#include "image/scene_clock.hpp"
#include "image/working_image.hpp"

namespace tangible {

/// What the first stage to see a stream keeps for all: its clock, its feedback and its images.
class StreamOrigin {
 public:
  /// Gives a frame that has no results yet its Analysis and Feedback.
  void adopt(const FrameView& pixels, GstClockTime timestamp, const GstVideoInfo& info,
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

/// A box that another plugin's detector put on the buffer.
struct Region {
  Box box;
  std::string type;  ///< such as "hand" or "face"
  float confidence;  ///< 1 if the detector gave none
};

/// A writable buffer as an analyser sees it.
class Frame {
 public:
  Frame(GstBuffer* buffer, const GstVideoInfo& info, StreamOrigin& origin,
        const Orientation& orientation = {});

  /// Mapped when first asked for.
  const FrameView& pixels();
  /// Read from the pixels by the first stage that asks.
  const WorkingImage& image();
  [[nodiscard]] const Analysis& analysis() const { return *results_->find<Analysis>(); }
  [[nodiscard]] const Feedback& feedback() const { return *results_->find<Feedback>(); }
  [[nodiscard]] Results& results() const { return *results_; }
  /// In analysis coordinates. The mirrors of our own results are left out.
  [[nodiscard]] std::vector<Region> foreign_regions() const;

  /// Throws a PipelineError that names `maker`, the element that should have come before.
  template <class Result>
  const Result& require(const char* maker) const {
    if (const auto* result = results_->find<Result>()) return *result;
    throw PipelineError(std::string("no results from ") + maker + " arrive: add " + maker +
                        " before this element. " + order_advice(maker) + " " + lost_results_advice);
  }

  static constexpr const char* lost_results_advice =
      "Cropping, flipping, padding or reshaping the video drops results, so do that before the "
      "first stage.";

 private:
  GstBuffer* buffer_;
  const GstVideoInfo* info_;
  StreamOrigin* origin_;
  Results* results_;
  Orientation orientation_;
  std::optional<VideoPixels> pixels_;
};

}  // namespace tangible
