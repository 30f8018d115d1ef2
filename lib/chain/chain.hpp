#pragma once

#include <map>

#include "chain/stage.hpp"

namespace tangible {

/// Runs a tracker's stages on the calling thread.
class Chain {
 public:
  /// By their names as options. Those that the tracker does not have are passed over.
  using Options = std::map<std::string, Parameter::Value>;

  /// Throws std::invalid_argument for a value out of range, and what the stages do as they start.
  Chain(const ChainKind& kind, const Options& options, const Host& host);

  void run(Frame& frame) {
    for (const std::unique_ptr<Stage>& stage : stages_) stage->run(frame);
  }

 private:
  std::vector<std::unique_ptr<Stage>> stages_;
};

/// A caller's image, which must outlive this.
class ImageFrame : public Frame {
 public:
  ImageFrame(const cv::Mat& image, double seconds, Results& results, StreamOrigin& origin)
      : Frame(results, origin), view_(FrameView::of(image)) {
    origin.adopt(view_, seconds, SceneClock::assumed_step, results);
  }

  const FrameView& pixels() override { return view_; }

 private:
  FrameView view_;
};

}  // namespace tangible
