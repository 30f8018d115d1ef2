#include "common/analyser.hpp"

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
  forget();
}

void Analyser::filter(GstBuffer* buffer) {
  Frame frame(buffer, video_info(), origin_);
  const RegionMirror mirror(frame.results());
  analyse(frame);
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
