#include "common/transform.hpp"
#include "common/video_pixels.hpp"
#include "elements.hpp"
#include "output/hand_painter.hpp"
#include "output/object_painter.hpp"

namespace tangible {
namespace {

class TrackOverlay : public Filter {
 public:
  static constexpr ElementInfo info{"trackoverlay", "Results overlay",
                                    "Draws the results that a frame carries"};
  static constexpr Family family{gst_base_transform_get_type, "Filter/Editor/Video",
                                 init_filter_class};

 private:
  void declare(Properties& properties) override {
    properties.number("trail", settings_.trail, 0, 10, "The length of the trails, in seconds");
    properties.flag("masks", settings_.masks, "Tint the moving foreground blue and skin pink");
    properties.flag("flow", settings_.flow, "Draw the optical flow");
    properties.flag("particles", settings_.particles, "Draw shapepf's particles");
    properties.flag("candidates", settings_.candidates, "Draw the detector's candidates");
  }
  void reset() override { painter_ = {}; }
  void filter(GstBuffer* buffer) override {
    const Results* results = results_to_show(buffer);
    if (results == nullptr) return;
    const Analysis& analysis = *results->find<Analysis>();
    Canvas canvas(analysis.size, describe_picture(video_info(), buffer).visible.size());
    paint_objects(*results, settings_.masks, settings_.candidates, canvas);
    painter_.paint(*results, analysis.time, settings_, canvas);
    if (!canvas.is_blank())
      canvas.lay_onto(VideoPixels(video_info(), buffer, GST_MAP_READWRITE).view(), scratch_);
  }

  HandPainter::Settings settings_;
  HandPainter painter_;
  std::vector<cv::Vec4b> scratch_;
};

}  // namespace

bool enrol_trackoverlay(GstPlugin* plugin) { return Element::enrol<TrackOverlay>(plugin); }

}  // namespace tangible
