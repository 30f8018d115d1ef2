#include "common/analyser.hpp"

#include <utility>

#include "interaction/holds.hpp"
#include "output/bus_reporter.hpp"
#include "output/region_mirror.hpp"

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
  Frame frame(buffer, video_info(), origin_);
  pass_stage(name_of_kind(), frame.results());
  if (std::exchange(scene_, frame.analysis().scene) != frame.analysis().scene) forget();
  const RegionMirror mirror(frame.results());
  analyse(frame);
  note_holds(frame.results(), frame.feedback());
  const cv::Size size = picture_size(buffer);
  mirror.add_new_tracks(frame.results(), size, buffer);

  if (!post_messages_) return finish();
  if (!reporter_) reporter_ = std::make_unique<BusReporter>(GST_BASE_TRANSFORM(object()));
  reporter_->report(frame.results(), size, buffer);
}

void Analyser::finish() {
  if (reporter_) reporter_->finish();
  reporter_.reset();
}

}  // namespace tangible
