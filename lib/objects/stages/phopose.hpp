#pragma once

#include <optional>

#include "chain/stage.hpp"
#include "objects/pose/pose_estimator.hpp"

namespace tangible {

class PhoPose : public Stage {
 public:
  static constexpr ElementInfo info{"phopose", "Object poses",
                                    "Follows the recognised objects in six degrees of freedom"};

 protected:
  void declare(Parameters& parameters) override {
    parameters
        .file("camera", camera_file_, "A camera.json; without it a usual field of view is assumed")
        .as_option("camera");
    parameters
        .flag("refine", settings_.refine,
              "Align the meshes with the picture; false gives the network's poses, as in the paper")
        .as_option("refine");
    parameters.flag("table", settings_.use_table,
                    "Learn the table's plane, and use it for the objects that lie on it");
    parameters
        .number("pointer-reach", settings_.pointer_reach, 0, 10,
                "How far a pointer points, in metres")
        .as_option("pointer-reach");
  }
  void start() override {
    camera_ = camera_file_.empty() ? std::nullopt : std::optional(Camera::load(camera_file_));
    tracker_.reset();
  }
  void reset() override {
    if (tracker_) tracker_->reset();
  }
  void process(Frame& frame) override {
    const auto& candidates = frame.require<ObjectCandidates>("phorecog");
    if (!tracker_ || tracker_->model() != candidates.model.get())
      tracker_.emplace(candidates.model);
    if (!settings_.refine && !candidates.model->is_all_classified())
      warn_once(
          "refine=false is ignored, as the model has no network for it: give 'tangible "
          "train-objects' --features learned");
    const Camera camera = camera_for(frame.pixels());
    const Analysis& analysis = frame.analysis();
    auto [objects, feedback] =
        tracker_->update({&frame.pixels(), &camera, analysis.size, analysis.time,
                          frame.results().find<Change>(), &candidates},
                         settings_);
    frame.results().attach(std::move(objects));
    frame.feedback().post(std::move(feedback));
  }

 private:
  Camera camera_for(const FrameView& frame) {
    const cv::Size size = frame.size();
    if (!camera_) {
      warn_once(
          "there is no camera file, so a diagonal field of view of 65 degrees is assumed, and "
          "distances may be off");
      return Camera::assumed(size, frame.pixel_aspect);
    }
    return camera_->for_video(size, frame.pixel_aspect, camera_file_);
  }

  std::string camera_file_;
  PoseEstimator::Settings settings_;
  std::optional<Camera> camera_;
  std::optional<PoseEstimator> tracker_;
};

}  // namespace tangible
