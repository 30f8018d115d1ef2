#include "common/analyser.hpp"

#include <utility>

#include "common/neighbours.hpp"
#include "interaction/holds.hpp"
#include "output/bus_reporter.hpp"

namespace tangible {

Analyser::Analyser() = default;
Analyser::~Analyser() = default;

void Analyser::declare_for_family(Properties& properties) {
  properties.flag("post-messages", post_messages_,
                  "Post each frame's results on the bus, and events such as entering and leaving");
}

void Analyser::start_for_family() { reporter_.reset(); }

void Analyser::reset() {
  origin_.reset();
  scene_ = 0;
}

void Analyser::filter(GstBuffer* buffer) {
  if (const Results* spared = spared_results(buffer)) {
    Results copy = *spared;
    writable_results(buffer, picture_size(buffer)) = std::move(copy);
  }
  if (scene_ == 0 && find_results(buffer) == nullptr) warn_of_slow_camera();
  Frame frame(buffer, video_info(), origin_, orientation());
  pass_stage(name_of_kind(), frame.results());
  if (std::exchange(scene_, frame.analysis().scene) != frame.analysis().scene) forget();
  const RegionMirror mirror(frame.results());
  analyse(frame);
  note_holds(frame.results(), frame.feedback());
  const cv::Size size = picture_size(buffer);
  mirror.add_new_tracks(frame.results(), size, buffer, first_sightings_);
  keep_spare_results(buffer);

  if (!post_messages_) return finish();
  if (!reporter_) reporter_ = std::make_unique<BusReporter>(GST_BASE_TRANSFORM(object()));
  reporter_->report(frame.results(), size, buffer);
}

void Analyser::warn_of_slow_camera() {
  constexpr int least_rate = 20;
  const GstVideoInfo& info = video_info();
  if (info.fps_n == 0 || info.fps_n / info.fps_d >= least_rate) return;
  visit_neighbours(sink_pad(), [&](GstElement* element) {
    if (kind_of(element) == "v4l2src") {
      warn("the camera gives " + std::to_string(info.fps_n / info.fps_d) +
           " frames a second, too few to follow quick moves. trackcamsrc picks a quicker mode");
    }
    return kind_of(element) != "trackcamsrc";
  });
}

void Analyser::finish() {
  if (reporter_) reporter_->finish();
  reporter_.reset();
}

}  // namespace tangible
