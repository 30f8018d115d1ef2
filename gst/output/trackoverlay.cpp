#include "common/transform.hpp"
#include "common/video_pixels.hpp"
#include "elements.hpp"
#include "hands/hand_painter.hpp"
#include "objects/object_painter.hpp"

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
    properties.flag("masks", layers_.masks, "Tint the moving foreground blue and skin pink");
    properties.flag("candidates", layers_.candidates, "Draw the detector's candidates");
    hands_.declare(properties);
    objects_.declare(properties);
  }
  void reset() override { hands_.reset(); }
  void filter(GstBuffer* buffer) override {
    const Results* results = results_to_show(buffer);
    if (results == nullptr) return;
    const Analysis& analysis = *results->find<Analysis>();
    Canvas canvas(analysis.size, describe_picture(video_info(), buffer).visible.size());
    objects_.paint(*results, layers_, canvas);
    hands_.paint(*results, analysis.time, layers_, canvas);
    if (!canvas.is_blank())
      canvas.lay_onto(VideoPixels(video_info(), buffer, GST_MAP_READWRITE).view(), scratch_);
  }

  Layers layers_;
  HandPainter hands_;
  ObjectPainter objects_;
  std::vector<cv::Vec4b> scratch_;
};

}  // namespace

bool enrol_trackoverlay(GstPlugin* plugin) { return Element::enrol<TrackOverlay>(plugin); }

}  // namespace tangible
