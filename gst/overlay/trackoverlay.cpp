#include <optional>

#include "common/neighbours.hpp"
#include "common/transform.hpp"
#include "common/video_pixels.hpp"
#include "elements.hpp"
#include "overlay/composition.hpp"
#include "overlay/hand_painter.hpp"
#include "overlay/object_painter.hpp"

namespace tangible {
namespace {

class TrackOverlay : public Filter {
  static void init_overlay_class(GstElementClass* type, const Element& prototype) {
    init_filter_class(type, prototype);
    offer_compositions(type);
  }

 public:
  static constexpr ElementInfo info{"trackoverlay", "Results overlay",
                                    "Draws the results that a frame carries"};
  static constexpr Family family{gst_base_transform_get_type, "Filter/Editor/Video",
                                 init_overlay_class};

 private:
  [[nodiscard]] GstCaps* output_caps() const override { return video_caps_with_compositions(); }

  void declare(Parameters& parameters) override {
    parameters.flag("masks", layers_.masks, "Tint the moving foreground blue and skin pink");
    parameters.flag("candidates", layers_.candidates, "Draw the detector's candidates");
    hands_.declare(parameters);
    objects_.declare(parameters);
  }
  void accept(const GstVideoInfo& /*info*/) override { composing_.reset(); }
  void reset() override { hands_.reset(); }
  void filter(GstBuffer* buffer) override {
    const Results* results = results_to_show(buffer);
    if (results == nullptr) return;
    const Analysis& analysis = *results->find<Analysis>();
    Canvas canvas(analysis, picture_size(buffer),
                  is_mirrored_beyond(GST_BASE_TRANSFORM_SRC_PAD(object())));
    objects_.paint(*results, layers_, canvas);
    hands_.paint(*results, analysis.time, layers_, canvas);
    if (canvas.drawing().is_blank()) return;
    if (!composing_) composing_ = takes_compositions(GST_BASE_TRANSFORM(object()));
    if (*composing_) {
      attach_composition(canvas.drawing(), buffer);
    } else {
      canvas.drawing().lay_onto(VideoPixels(video_info(), buffer, GST_MAP_READWRITE).view());
    }
  }

  Layers layers_;
  HandPainter hands_;
  ObjectPainter objects_;
  std::optional<bool> composing_;  ///< unknown until downstream has the caps
};

}  // namespace

bool register_trackoverlay(GstPlugin* plugin) {
  return Element::register_kind<TrackOverlay>(plugin);
}

}  // namespace tangible
