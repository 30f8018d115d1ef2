#include <optional>
#include <utility>

#include "common/analyser.hpp"
#include "elements.hpp"
#include "objects/pose/object_tracker.hpp"

namespace tangible {
namespace {

GST_DEBUG_CATEGORY_STATIC(category);

class PhoPose : public Analyser {
 public:
  static constexpr ElementInfo info{"phopose", "Object poses",
                                    "Follows the recognised objects in six degrees of freedom"};

 private:
  void declare(Properties& properties) override {
    properties.file("camera", camera_file_,
                    "A camera.json; without it a usual field of view is assumed");
    properties.flag(
        "refine", settings_.refine,
        "Align the meshes with the picture; false gives the network's poses, as in the paper");
    properties.flag("table", settings_.use_table,
                    "Learn the table's plane, and use it for the objects that lie on it");
    properties.number("pointer-reach", settings_.pointer_reach, 0, 10,
                      "How far a pointer points, in metres");
  }
  void start() override {
    camera_ = camera_file_.empty() ? std::nullopt : std::optional(Camera::load(camera_file_));
    warned_ = warned_of_refining_ = false;
    tracker_.reset();
  }
  void forget() override {
    if (tracker_) tracker_->reset();
  }
  void analyse(Frame& frame) override {
    const auto& candidates = frame.require<ObjectCandidates>("phorecog");
    if (!tracker_ || tracker_->model() != candidates.model.get())
      tracker_.emplace(candidates.model);
    if (!settings_.refine && !candidates.model->is_all_classified() &&
        !std::exchange(warned_of_refining_, true))
      warn(
          "refine=false is ignored, as the model has no network for it: give 'tangible "
          "train-objects' --features learned");
    const Camera camera = camera_for(frame.pixels());
    const Analysis& analysis = frame.analysis();
    auto [objects, feedback, events] =
        tracker_->update({&frame.pixels(), &camera, analysis.size, analysis.time,
                          frame.results().find<Change>(), &candidates},
                         settings_);
    log(objects, events, Rescale(analysis.size, camera.size));
    frame.results().attach(std::move(objects));
    frame.feedback().post(std::move(feedback));
  }

  void log(const Objects& objects, std::span<const TrackEvent> events,
           const Rescale& to_frame) const {
    for (const TrackEvent& event : events)
      GST_CAT_INFO_OBJECT(category, object(), "%s %d %s", event.object->label.c_str(), event.id,
                          event.what);
    for (const Refusal& refusal : objects.refusals) {
      const cv::Rect box = to_frame(refusal.box);
      GST_CAT_DEBUG_OBJECT(category, object(), "refused %s at %d,%d %dx%d, of probability %.3f: %s",
                           refusal.label.c_str(), box.x, box.y, box.width, box.height,
                           refusal.probability, Refusal::describe(refusal.reason));
    }
  }

  Camera camera_for(const FrameView& frame) {
    const cv::Size size = frame.size();
    if (!camera_) {
      if (!std::exchange(warned_, true))
        warn(
            "there is no camera file, so a diagonal field of view of 65 degrees is assumed, and "
            "distances may be off");
      return Camera::assumed(size, frame.pixel_aspect);
    }
    return camera_->for_video(size, frame.pixel_aspect, camera_file_);
  }

  std::string camera_file_;
  ObjectTracker::Settings settings_;
  std::optional<Camera> camera_;
  std::optional<ObjectTracker> tracker_;

  bool warned_ = false;
  bool warned_of_refining_ = false;
};

}  // namespace

bool enrol_phopose(GstPlugin* plugin) {
  GST_DEBUG_CATEGORY_INIT(category, "tangible-objects", 0,
                          "Why objects are found, refused and lost");
  return Element::enrol<PhoPose>(plugin);
}

}  // namespace tangible
